"""What the preview says about the tables: what is wrong, and what was passed over or assumed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _

from gm.files.reading import BadFile
from gm.wording.files import word_bad_file
from gm.wording.signs import left_to_right, listed


class Place(NamedTuple):
    sheet: str = ""
    #: 0 for what concerns no one row.
    row: int = 0


class Finding(NamedTuple):
    place: Place
    text: str


class Findings:
    def __init__(self) -> None:
        self.faults: list[Finding] = []
        self._notes: list[Finding] = []
        self._rows: dict[tuple[str, str], list[int]] = defaultdict(list)

    def fault(self, place: Place, cause: str) -> None:
        self.faults.append(Finding(place, _at(place, cause)))

    def note(self, place: Place, text: str) -> None:
        self._notes.append(Finding(place, _at(place, text)))

    def note_among(self, place: Place, text: str) -> None:
        """One note for all of a sheet's rows that get the same text. Their numbers follow it."""
        self._rows[place.sheet, text].append(place.row)

    @contextmanager
    def reading(self, place: Place) -> Iterator[None]:
        """A BadFile ends the block, and becomes a fault."""
        try:
            yield
        except BadFile as fault:
            self.faults.append(Finding(place, word_bad_file(fault)))

    @property
    def notes(self) -> list[Finding]:
        shared = self._rows.items()
        return [
            *self._notes,
            *(Finding(Place(sheet), f"{text} {_ranges(rows)}.") for (sheet, text), rows in shared),
        ]


def by_sheet(findings: Iterable[Finding]) -> list[tuple[str, list[str]]]:
    ordered = sorted(dict.fromkeys(findings), key=lambda each: each.place)
    groups = groupby(ordered, key=lambda each: each.place.sheet)
    return [(sheet, [each.text for each in its]) for sheet, its in groups]


def _at(place: Place, text: str) -> str:
    return _("Row %(row)s: %(text)s") % {"row": place.row, "text": text} if place.row else text


def _ranges(numbers: list[int]) -> str:
    runs = groupby(enumerate(sorted(set(numbers))), key=lambda pair: pair[1] - pair[0])
    ends = ([number for _at, number in run] for _offset, run in runs)
    return listed(left_to_right(f"{run[0]}–{run[-1]}") if run[1:] else run[0] for run in ends)
