"""What needs a player now: what he will lose, or could win at once, and has given no order about."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import inf
from typing import Literal, NamedTuple

from factions.advice import plans
from factions.advice.dossier import Dossier, File
from factions.advice.statements import Grade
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
        yield from (Need("name", *each) for each in Quarry(view, dossier).names("confirmed", orders))
    yield from (Need("held", code) for code in unrescued(view, orders))
    exposed = (code for code in dict.fromkeys(carriers) if view.turn - trails.get(code, -inf) <= FRESH)
    yield from (Need("carrier", code) for code in exposed if not guards(code, orders))


def unguarded(view: View, orders: Sequence[Json]) -> list[str]:
    """The captives who will escape."""
    executed, held = _values(orders, "execute", "target"), plans.after_deals(view, orders).captives
    kept = (each.code for each in held if not find(each.code, executed))
    return [code for code in kept if not plans.guards_of_captive(code, orders)]


def unrescued(view: View, orders: Sequence[Json]) -> list[str]:
    """The faction's own captives for whom nobody is sent."""
    aimed = _values(orders, "attack", "target")
    return [code for code in plans.held_by_rivals(view) if not find(code, aimed)]


def guards(code: str, orders: Sequence[Json]) -> list[str]:
    """Those who are ordered to guard one of the faction's own."""
    posts = (order for order in orders if order["do"] == "guard" and find(code, [order["target"]]))
    return [guard for order in posts for guard in order["by"]]


def _values(orders: Sequence[Json], do: str, field: str) -> list[str]:
    return [order[field] for order in orders if order["do"] == do]


class Quarry:
    """The living enemies at large, and their names. A rival's word steers nothing."""

    def __init__(self, view: View, dossier: Dossier) -> None:
        self.view, self.dossier = view, dossier
        police = (each.name for each in view.factions if each.kind == view.kind == "police")
        #: Police squads win together (10.2).
        self.allies = set(police) & set(view.rivals)

    @cached_property
    def files(self) -> list[File]:
        """The confirmed, and then the freshest."""
        held = {fold(each.code) for each in self.view.roster} | {
            fold(each.code) for each in self.view.captives
        }
        written = set(map(fold, self.dossier.written))
        files = (
            file
            for file in self.dossier.files("suspect")
            if file.grade != "hearsay"
            and fold(file.title) not in held
            and not file.beyond_hearsay("dead", "not_found")
            and file.confirmed("faction") not in self.allies
            # A confirmed name that killed nobody was a dead man's.
            and fold(file.confirmed("name") or "") not in written
        )
        return sorted(files, key=lambda file: file.grade != "confirmed")

    def names(self, grade: Grade, orders: Sequence[Json]) -> Iterator[tuple[str, str]]:
        """Each one's code with a name of his that is neither written nor ordered to be."""
        own = (member.name for member in self.view.roster)
        taken = set(map(fold, (*self.dossier.written, *_values(orders, "write", "name"), *own)))
        for file in self.files:
            for name in (claim.value for claim in file.about("name") if claim.grade == grade):
                if fold(name) not in taken:
                    yield file.title, name
