"""What needs a player now: what he will lose, or could win at once, and has given no order about."""

from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import Literal, NamedTuple

from factions.advice import plans
from factions.advice.cautions import unguarded
from factions.advice.dossier import Dossier
from factions.rules.view import View
from gm.contract.matching import find, fold
from gm.contract.rules import Json

#: For so many turns a carrier's trail is urgent. It never goes cold, but an endless warning is not read.
FRESH = 3


class Need(NamedTuple):
    cause: Literal["unguarded", "name", "held", "carrier"]
    code: str
    #: The real name that can be written.
    name: str = ""


def needs(view: View, dossier: Dossier, orders: Sequence[Json], trails: Mapping[str, int]) -> Iterator[Need]:
    """The most urgent first. `trails` has the turn of each member's latest crime."""
    yield from (Need("unguarded", code) for code in unguarded(view, orders))
    carriers = [code for code in plans.carriers(view, orders) if code]
    if view.kind != "police" and len(_values(orders, "write", "name")) < len(carriers):
        yield from _names(dossier, _values(orders, "write", "name"))
    held = (member.code for member in view.roster if member.status == "captive")
    yield from (Need("held", code) for code in held if not find(code, _values(orders, "attack", "target")))
    exposed = (code for code in dict.fromkeys(carriers) if view.turn - trails.get(code, -inf) <= FRESH)
    yield from (Need("carrier", code) for code in exposed if not guards(code, orders))


def guards(code: str, orders: Sequence[Json]) -> list[str]:
    """Those who are ordered to guard one of the faction's own."""
    posts = (order for order in orders if order["do"] == "guard" and find(code, [order["target"]]))
    return [guard for order in posts for guard in order["by"]]


def _values(orders: Sequence[Json], do: str, field: str) -> list[str]:
    return [order[field] for order in orders if order["do"] == do]


def _names(dossier: Dossier, ordered: Sequence[str]) -> Iterator[Need]:
    written = {fold(name) for name in (*dossier.written, *ordered)}
    for file in dossier.files("suspect"):
        name = file.confirmed("name")
        if name and fold(name) not in written and not file.beyond_hearsay("dead"):
            yield Need("name", file.title, name)
