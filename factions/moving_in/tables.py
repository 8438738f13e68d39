"""Finding the tables in a sheet by their headers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from django.utils.translation import gettext as _

from factions.moving_in.words import LAYOUTS, LISTS, TITLES
from gm.contract.limits import MAX_TYPED
from gm.contract.matching import fold
from gm.files.rows import Row, Sheet, meaning, shown, trimmed
from gm.wording.findings import Findings, Place


@dataclass
class Table:
    #: A key of `LAYOUTS`.
    key: str
    sheet: str
    header: Row
    #: The lone cells above its header and, for a sheet's first table, the sheet's name.
    titles: Sequence[str]
    rows: list[Row] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.layout = LAYOUTS[self.key]
        #: Each known column's indexes.
        self.columns: dict[str, list[int]] = {}
        for index, cell in enumerate(self.header.cells):
            if column := _column(cell, self.key):
                self.columns.setdefault(column, []).append(index)

    @property
    def missing(self) -> list[str]:
        return [column for column in self.layout.required if column not in self.columns]

    @property
    def titled(self) -> bool:
        return self.key in _named(self.titles)

    @property
    def whole(self) -> bool:
        if self.missing or self.titled:
            return not self.missing
        if self.key == "sponsors":
            # A faction and a code, which is all that a sponsor has, could head any list.
            return self.key in _named(self.header.cells) and (len(self.columns) > 1 or lone(self.header))
        return len(self.columns) > 1


def known_headings(row: Row) -> int:
    return max(len(Table(key, "", row, ()).columns) for key in LAYOUTS)


def lone(row: Row) -> bool:
    return sum(map(bool, row.cells)) == 1


def tables_in(sheet: Sheet, findings: Findings) -> Iterator[Table]:
    for rows in _side_by_side(sheet.rows):
        tables = _stacked(sheet.name, rows)
        _note_the_rest(sheet.name, rows, tables, findings)
        yield from (table for table in tables if _is_readable(table, findings))


def _column(heading: str, key: str) -> str | None:
    if not heading or len(heading) > MAX_TYPED:
        return None
    known = LAYOUTS[key].columns.known
    numbered = meaning(heading.rstrip("0123456789 №#"), known) if heading[-1].isdigit() else None
    return numbered if numbered in LISTS else meaning(heading, known)


def _named(titles: Sequence[str]) -> set[str]:
    words = (word for title in titles for word in re.findall(r"[^\W\d_]+", title[:MAX_TYPED]))
    return {key for word in words if (key := TITLES.known.get(fold(word)))}


def _likeliest(sheet: str, row: Row, titles: Sequence[str]) -> Table | None:
    """The table that the row would head, if it has any known heading."""
    tables = (table for key in LAYOUTS if (table := Table(key, sheet, row, titles)).columns)
    return max(
        tables, key=lambda each: (each.titled and each.whole, len(each.columns), each.whole), default=None
    )


def _side_by_side(rows: list[Row]) -> Iterator[list[Row]]:
    """The rows, cut apart at the empty columns between the headers that share a row."""
    cuts = next((starts for row in rows if len(starts := _header_starts(row)) > 1), [0])
    for start, end in pairwise([0, *cuts[1:], None]):
        parts = (row._replace(cells=trimmed(row.cells[start:end])) for row in rows)
        yield [row for row in parts if row.cells]


def _header_starts(row: Row) -> list[int]:
    runs = [[at for at, _cell in run] for filled, run in groupby(enumerate(row.cells), _filled) if filled]
    parts = {run[0]: Row(row.number, row.cells[run[0] : run[-1] + 1]) for run in runs if runs[1:] and run[1:]}
    return [
        start for start, part in parts.items() if (table := _likeliest("", part, ())) and not table.missing
    ]


def _filled(numbered: tuple[int, str]) -> bool:
    return bool(numbered[1])


def _stacked(sheet: str, rows: list[Row]) -> list[Table]:
    tables: list[Table] = []
    above: list[Row] = []
    for before, row in pairwise([Row(0, []), *rows]):
        titles = [*(each.cells[-1] for each in above[-2:]), *([] if tables else [sheet])]
        apart = not tables or row.number > before.number + 1 or bool(_named(titles))
        table = _likeliest(sheet, row, titles)
        if table and (table.whole or (apart and _looks_like_a_header(table))):
            if tables and above and _named(above[-1].cells):
                del tables[-1].rows[-1:]
            tables.append(table)
        elif tables:
            tables[-1].rows.append(row)
        above = [*above[-1:], row] if lone(row) else []
    return tables


def _note_the_rest(sheet: str, rows: list[Row], tables: list[Table], findings: Findings) -> None:
    if rows and not tables:
        findings.note(Place(sheet), _("No table was found here."))
    for row in rows:
        if tables and row.number < tables[0].header.number and not lone(row):
            skip(Place(sheet, row.number), findings)


def _looks_like_a_header(table: Table) -> bool:
    """A lead's own cells can say "faction" and "confirmed", so a few known words are not enough."""
    known, filled = len(table.columns), sum(map(bool, table.header.cells))
    return known > 1 and (table.titled or 2 * known > filled)


def skip(place: Place, findings: Findings) -> None:
    findings.note_among(place, _("Rows that are not read:"))


def _is_readable(table: Table, findings: Findings) -> bool:
    place, words = Place(table.sheet, table.header.number), table.layout.columns
    if not table.whole:
        text = _("This looks like the header of the table “%(table)s”, but it has no column for %(columns)s.")
        # An untitled one may be something else of the GM's, such as his log of orders.
        report = findings.fault if table.titled else findings.note
        missing = words.names(table.missing or table.layout.required)
        report(place, text % {"table": TITLES.name(table.key), "columns": missing})
        for row in table.rows:
            skip(place._replace(row=row.number), findings)
        return False
    twice = [indexes for column, indexes in table.columns.items() if indexes[1:] and column not in LISTS]
    for first, second, *_others in twice:
        headings = {"first": shown(table.header.cells[first]), "second": shown(table.header.cells[second])}
        findings.fault(
            place, _("The columns “%(first)s” and “%(second)s” mean the same. Rename one.") % headings
        )
    return True
