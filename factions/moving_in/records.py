"""A table's rows as records, whose cells are read by their columns. A bad cell raises BadFile."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext

from factions.class_words import class_named
from factions.moving_in.tables import Table, lone, skip
from factions.moving_in.words import TOTAL, Words
from factions.rules.classes import Class
from factions.wording import terms
from gm.contract.limits import MAX_TYPED
from gm.contract.matching import find, fold, tidy
from gm.files.reading import BadFile, _
from gm.files.rows import Row, meaning, shown, whole_number
from gm.wording.findings import Findings, Place
from gm.wording.signs import listed

#: What a spreadsheet shows for a formula that fails, in English or in Russian.
_ERROR = re.compile(r"#(N/A|Н/Д|[A-ZА-Я/0]{3,}[!?])")
_UNFILLED = {"", fold("false"), fold("ложь")}
_WHOLE = re.compile(r"([0-9]+)[.,]00?")


@dataclass
class Record:
    table: Table
    row: Row
    #: What blank cells stand for, by column.
    implied: dict[str, str]

    @property
    def place(self) -> Place:
        return Place(self.table.sheet, self.row.number)

    def own(self, column: str) -> str:
        """A dash counts as blank."""
        cells = (self.row.cell(index) for index in self.table.columns.get(column, ()))
        return "\n".join(cell for cell in cells if fold(cell))

    def cell(self, column: str) -> str:
        cell = self.own(column) or self.implied.get(column, "")
        if any(map(_ERROR.fullmatch, cell.split("\n"))):
            raise self.fault(
                _("row %(row)s: %(terms)s is a formula that has failed or has no saved value"), column
            )
        return cell

    def fault(self, cause: str, column: str, **parts: object) -> BadFile:
        return self.row.fault(cause, terms=self.heading(column), **parts)

    def heading(self, column: str) -> str:
        indexes = self.table.columns.get(column)
        return (
            shown(self.table.header.cells[indexes[0]]) if indexes else self.table.layout.columns.name(column)
        )

    def text(self, column: str, most: int = MAX_TYPED) -> str:
        return self._text(column, self.cell(column), most)

    def _text(self, column: str, cell: str, most: int = MAX_TYPED) -> str:
        text = whole[1] if (whole := _WHOLE.fullmatch(cell.strip())) else tidy(cell)
        if len(text) > most:
            raise self.fault(
                _("row %(row)s: %(terms)s is longer than %(most)s characters"), column, most=most
            )
        return text

    def required(self, column: str, most: int = MAX_TYPED) -> str:
        if text := self.text(column, most):
            return text
        raise self.fault(_("row %(row)s: %(terms)s is empty"), column)

    def codes(self, column: str, most: int) -> tuple[str, ...]:
        cell = self.cell(column)
        parts = (
            [cell] if _WHOLE.fullmatch(cell) else [each for each in re.split("[,;\n]", cell) if fold(each)]
        )
        if len(parts) > most:
            raise self.fault(_("row %(row)s: %(terms)s has more than %(most)s codes"), column, most=most)
        return tuple(self._text(column, each) for each in parts)

    def number(self, column: str, most: int) -> int:
        return whole_number(self.row, self.heading(column), self.cell(column), 0, most)

    def choice(self, column: str, words: Words, blank: str | None = None) -> str:
        """Not by `meaning`, which would take "confirmed?" for "confirmed"."""
        if blank is not None and not self.cell(column):
            return blank
        if found := words.known.get(fold(self.required(column))):
            return found
        raise self._not_among(column, words.names())

    def class_(self, column: str, classes: Collection[Class]) -> Class:
        """What is in brackets is a note, unless it is part of a class's name."""
        cell = self.required(column)
        if found := class_named(cell, classes) or class_named(cell.partition("(")[0].rstrip(" :?*"), classes):
            return found
        raise self._not_among(column, listed(map(terms.class_name, classes)))

    def faction(self, column: str, names: Collection[str]) -> str:
        if found := find(self.required(column), names):
            return found
        raise self._not_among(column, listed(names))

    def _not_among(self, column: str, choices: str) -> BadFile:
        cause = _("row %(row)s: %(terms)s is '%(cell)s', but must be one of these: %(choices)s")
        return self.fault(cause, column, cell=shown(self.cell(column)), choices=choices)


def records_of(table: Table, factions: Collection[str], findings: Findings) -> Iterator[Record]:
    """A faction's name in a title, or alone in a row, says whose the rows below it are."""
    owners = (find(title, factions) for title in (*table.titles, table.sheet))
    owner = next(filter(None, owners), "")
    above, read = {"faction": owner}, []
    for before, row in pairwise([table.header, *table.rows]):
        record = Record(table, row, {})
        if lone(row) and (name := find(row.cells[-1], factions)):
            owner, above = name, {"faction": name}
        elif _is_remark(record, apart=row.number > before.number + 1):
            # It may head something else, which must not pass for more of this table.
            above = {"faction": owner}
            skip(record.place, findings)
        else:
            with findings.reading(record.place):
                if table.header.width and len(row.cells) > table.header.width:
                    raise row.overflows()
            _fill(record, above, findings)
            read.append(row)
            yield record
    _note_unused(table, read, findings)


def _is_remark(record: Record, apart: bool) -> bool:
    row, table = record.row, record.table
    first = next(filter(None, row.cells))
    if first.startswith(("# ", "```")) or meaning(first, TOTAL.known):
        return True
    if not lone(row):
        # A template's rows may have only their numbers, or boxes that nobody has ticked.
        return all(fold(record.own(column)) in _UNFILLED for column in table.columns)
    # A remark comes after a gap, and at the table's edge.
    at_the_edge = not any(table.header.cells[: len(row.cells) - 1])
    return (apart and at_the_edge) or not record.own(table.layout.required[0])


def _fill(record: Record, above: dict[str, str], findings: Findings) -> None:
    for column in record.table.layout.repeated:
        if cell := record.own(column):
            above[column] = cell
        elif above.get(column):
            record.implied[column] = above[column]
            if column in record.table.columns:
                text = gettext("Rows in which a blank “%(column)s” is taken from above:")
                findings.note_among(record.place, text % {"column": record.heading(column)})


def _note_unused(table: Table, rows: list[Row], findings: Findings) -> None:
    used = {index for indexes in table.columns.values() for index in indexes}
    filled = {index for row in (table.header, *rows) for index, cell in enumerate(row.cells) if cell}
    if unused := sorted(filled - used):
        samples = (
            table.header.cell(at) or next(filter(None, (row.cell(at) for row in rows))) for at in unused
        )
        columns = listed(gettext("“%(heading)s”") % {"heading": shown(each)} for each in samples)
        text = gettext("Columns that are not used: %(columns)s.") % {"columns": columns}
        findings.note(Place(table.sheet, table.header.number), text)
