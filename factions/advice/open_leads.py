"""The files of a dossier that an order could still follow up, cut down to what that order needs."""

from collections.abc import Iterator
from dataclasses import replace

from factions.advice.dossier import CRIMES, Claim, Dossier, Drawer, File
from factions.advice.targets import next_orders
from factions.rules.view import View

_OF_A_SUSPECT = ("name", "faction", "class", "name_failed")


def open_files(view: View, dossier: Dossier, drawer: Drawer) -> Iterator[File]:
    """The freshest first."""
    for file in dossier.files(drawer):
        if not _closed(file) and (targets := {each.text for each in next_orders(view, file)}):
            yield replace(file, claims=_telling(file, targets))


def _closed(file: File) -> bool:
    if file.drawer == "crime":
        return bool(file.confirmed("culprit"))
    # One whom an attack did not find is dead, or never was.
    return any(claim.grade == "confirmed" for claim in file.about("dead", "not_found"))


def _telling(file: File, targets: set[str]) -> list[Claim]:
    if file.drawer == "crime":
        return file.about(*CRIMES)
    if file.drawer == "faction":
        return [claim for claim in file.about("sponsor") if claim.value in targets]
    known = [claim for claim in file.about(*_OF_A_SUSPECT) if not claim.refuted]
    # One reason to suspect him is enough, and the surest is the best.
    reasons = sorted(file.about("culprit", "suspect", "met"), key=lambda claim: claim.grade == "confirmed")
    return [*reasons[-1:], *known]
