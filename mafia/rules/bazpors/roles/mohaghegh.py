"""The mohaghegh links to a seat, which follows him out until the next nightfall (B7)."""

from collections.abc import Mapping

from mafia.rules.bazpors.roles.base import Action, Night, RoleRules, Roster
from mafia.rules.options import One, Option
from mafia.rules.roles import Cause
from mafia.rules.settings import Settings


def _option(roster: Roster, seat: int) -> Option:
    return One(roster.others(seat))


def _link(night: Night, seat: int, target: int) -> str:
    night.linked = target
    return "done"


def followers(
    roster: Roster, linked: int | None, leaving: Mapping[int, Cause], settings: Settings
) -> dict[int, Cause]:
    """Who leaves with these seats, by night or by a vote. A disqualification takes nobody along."""
    if (
        linked not in roster.living
        or linked in leaving
        or all(roster.roles[seat] is not ROLE for seat in leaving)
    ):
        return {}
    role = roster.roles[linked]
    follows = "link" not in role.immune_to if settings.link == "all" else role.name in ("nato", "shayad")
    return {linked: "link"} if follows else {}


LINK = Action("link", _option, _link)
ROLE = RoleRules("mohaghegh", team="town", reads_as="town", action=LINK)
