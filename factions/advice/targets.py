"""What a faction's knowledge suggests: targets for an order, and the next order for a lead."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from factions.advice.dossier import Dossier, Drawer, File
from factions.advice.statements import Grade
from factions.rules.view import View
from gm.contract.matching import find, fold


class Target(NamedTuple):
    do: str
    text: str
    #: How sure the faction is that the target exists; None for its own people and captives.
    grade: Grade | None = None


def next_orders(view: View, file: File) -> Iterator[Target]:
    """What would follow up on a file, leaving out what is already settled."""
    return _next_orders(view, file, _own(view))


def _own(view: View) -> set[str]:
    return {fold(member.code) for member in view.roster}


def _next_orders(view: View, file: File, own: set[str]) -> Iterator[Target]:
    if file.drawer == "crime":
        yield Target("inquest", file.title, file.grade)
    elif file.drawer == "faction":
        removed = [claim.value for claim in file.about("sponsor_removed")]
        removed += (lead.about for lead in view.leads if lead.what == "neutralised")
        sponsors = (claim for claim in file.about("sponsor") if not find(claim.value, removed))
        if file.title in view.rivals:
            yield from (Target("neutralise", claim.value, claim.grade) for claim in sponsors)
    elif file.drawer == "suspect" and fold(file.title) not in own:
        yield from _against_suspect(view, file)


def _against_suspect(view: View, file: File) -> Iterator[Target]:
    gone = bool(file.beyond_hearsay("dead", "not_found"))
    # A name heard without a code is filed under itself.
    if not find(file.title, (claim.value for claim in file.about("name"))):
        held = find(file.title, (captive.code for captive in view.captives))
        settled = {
            "find_name": gone or file.confirmed("name"),
            "find_faction": file.confirmed("faction"),
            "attack": gone or held,
        }
        grade = file.grade
        yield from (Target(do, file.title, grade) for do, pointless in settled.items() if not pointless)
    written = [claim.value for claim in file.about("name_killed", "name_failed")]
    names = (
        claim for claim in file.about("name") if not (gone or claim.refuted or find(claim.value, written))
    )
    yield from (Target("write", claim.value, claim.grade) for claim in names)


def from_files(view: View, dossier: Dossier, drawer: Drawer, do: str) -> list[Target]:
    """The targets that a drawer's files give for a kind of order: the confirmed, then the freshest."""
    own = _own(view)
    targets = (
        each for file in dossier.files(drawer) for each in _next_orders(view, file, own) if each.do == do
    )
    return sorted(targets, key=lambda target: target.grade != "confirmed")


def distinct(targets: Iterable[Target]) -> list[Target]:
    first: dict[str, Target] = {}
    for target in targets:
        first.setdefault(fold(target.text), target)
    return list(first.values())
