"""Searching and filtering the dossier. A search can match only what the faction was told."""

from dataclasses import dataclass, replace

from factions.advice.dossier import Claim, Dossier, Drawer, File
from gm.contract.matching import fold

DRAWERS: tuple[Drawer, ...] = ("suspect", "crime", "faction", "note")
#: What each choice of the "show" filter keeps: a drawer, and perhaps only one topic in it.
SHOWS: dict[str, tuple[Drawer, str | None]] = {
    "crimes": ("crime", None),
    "suspects": ("suspect", None),
    "names": ("suspect", "name"),
    "factions": ("suspect", "faction"),
    "sponsors": ("faction", None),
}


@dataclass(frozen=True)
class Query:
    text: str = ""
    show: str = ""
    grade: str = ""
    faction: str = ""

    def run(self, dossier: Dossier) -> dict[Drawer, list[File]]:
        """The files that match, each with only its matching claims."""
        drawers = [SHOWS[self.show][0]] if self.show else DRAWERS
        found = {drawer: self._files(dossier, drawer) for drawer in drawers}
        return {drawer: files for drawer, files in found.items() if files}

    def _files(self, dossier: Dossier, drawer: Drawer) -> list[File]:
        if not (self.text or self.show or self.grade or self.faction):
            return dossier.files(drawer)
        matching = (
            file for file in dossier.files(drawer) if self._mentions(file) and self._sides(dossier, file)
        )
        trimmed = (replace(file, claims=list(filter(self._keeps, file.claims))) for file in matching)
        return [file for file in trimmed if file.claims or (drawer == "note" and not self.grade)]

    def _keeps(self, claim: Claim) -> bool:
        topic = SHOWS[self.show][1] if self.show else None
        return topic in (None, claim.what) and self.grade in ("", claim.grade)

    def _mentions(self, file: File) -> bool:
        texts = [
            file.title,
            file.note,
            *(text for claim in file.claims for text in (claim.about, claim.value)),
        ]
        return any(fold(self.text) in fold(text) for text in texts)

    def _sides(self, dossier: Dossier, file: File) -> bool:
        """Whether the file is tied to the faction asked for, by claims that have not been refuted."""
        if not self.faction:
            return True
        if file.drawer == "faction":
            return file.title == self.faction
        if any(claim.value == self.faction for claim in file.about("neutralised")):
            return True
        codes = [file.title, *(claim.value for claim in file.about("culprit") if file.drawer == "crime")]
        claims = (claim for code in codes for claim in dossier.suspect(code).about("faction"))
        return any(claim.value == self.faction and not claim.refuted for claim in claims)
