"""All the descriptions of orders."""

from collections.abc import Sequence

from factions.advice.dossier import Dossier
from factions.advice.plans import Available
from factions.advice.targets import Target, distinct
from factions.rules.view import Member, View
from factions.web.orders import deals, force, investigations, money, notebooks
from gm.contract.rules import Json

MENU = (money.GROUP, investigations.GROUP, force.GROUP, notebooks.GROUP, deals.GROUP)
#: Each description by its `do`, in the menu's order.
DESCRIPTIONS = {each.do: each for group in MENU for each in group.descriptions}


def offered(view: View, plan: Json, among: Sequence[Member] | None = None) -> set[str]:
    """The kinds of order that the faction could add to its plan, with the idle or with `among` alone."""
    available = Available(view, plan, among)
    return {do for do, description in DESCRIPTIONS.items() if description.is_offered(available)}


def suggestions(view: View, dossier: Dossier, do: str) -> list[Target]:
    return distinct(DESCRIPTIONS[do].targets(view, dossier))
