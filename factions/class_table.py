"""A class table (1.5, 13.2), the way a spreadsheet saves it in English, Russian or Persian."""

import codecs
import csv
import io
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import IO, Any, NamedTuple

from factions.class_cells import WORDED, read_cell
from factions.class_words import CLASS_WORDS, COLUMN_WORDS, QUANTITY_WORDS
from factions.limits import MAX_CLASS_NAME, MAX_CLASSES, MAX_DICE, MAX_PRICE
from factions.rules.classes import SKILLS, Class, ClassTable, Stats, in_order, with_authors_rules
from gm.contract.matching import fold, look_alike, tidy, visible
from gm.files.reading import BadFile, _
from gm.files.rows import Row, meaning, shown, whole_number
from gm.files.tables import read_sheets

LIMITS = {"price": (1, MAX_PRICE)} | dict.fromkeys(SKILLS, (0, MAX_DICE))
REQUIRED = ("class", *LIMITS)


class Brought(NamedTuple):
    table: ClassTable
    #: The headings of the columns that were not used. One without a heading is given by its number.
    unused: list[str]
    #: The rows below the header that were taken for remarks.
    remarks: list[Row]


def write_class_table(rows: Iterable[Sequence[object]]) -> bytes:
    """In UTF-16 with tabs: Excel splits any other CSV at commas or at semicolons, by its owner's region."""
    text = io.StringIO()
    csv.writer(text, csv.excel_tab).writerows(rows)
    return codecs.BOM_UTF16_LE + text.getvalue().encode("utf-16-le")


def class_table_in(file: IO[bytes]) -> Brought:
    """Of a workbook, the sheet that has the most of a class table's headings."""
    sheets = (sheet.rows for sheet in read_sheets(file, _known_columns))
    return _brought(max(sheets, key=lambda rows: max(map(_known_columns, rows), default=0), default=[]))


def _brought(sheet: list[Row]) -> Brought:
    header, *below = _from_header(sheet)
    columns = _columns(header)
    rows = [row for row in below if not (_is_remark(row) or row.cells == header.cells)]
    if not rows:
        raise header.fault(_("no class below the header in row %(row)s"))
    for row in rows:
        if header.width and len(row.cells) > len(header.cells):
            raise row.overflows()
    filled = {index for row in (header, *rows) for index, cell in enumerate(row.cells) if cell}
    unused = [
        tidy(header.cell(index))[:40] or str(index + 1) for index in sorted(filled - {*columns.values()})
    ]
    return Brought(table_from(rows, columns), unused, list(filter(_is_remark, below)))


def table_from(rows: Sequence[Row], columns: Mapping[str, int]) -> ClassTable:
    """The table of these rows, given where each column is."""
    found = named_rows(rows, columns["class"])
    given = with_authors_rules({class_: _given(row, columns, found) for class_, row in found.items()})
    return {class_: Stats(**given[class_]) for class_ in in_order(given)}


def named_rows(rows: Sequence[Row], index: int) -> dict[Class, Row]:
    if len(rows) > MAX_CLASSES:
        raise rows[MAX_CLASSES].fault(
            _("row %(row)s: a table has at most %(limit)s classes"), limit=MAX_CLASSES
        )
    meant = [meaning(row.cell(index), CLASS_WORDS) for row in rows]
    found: dict[Class, Row] = {}
    for row, authors in zip(rows, meant, strict=True):
        # What is in brackets is a note, unless it tells two rows apart, as in "fighter (elite)".
        plain = fold(row.cell(index)) in CLASS_WORDS
        class_ = authors if authors and (plain or meant.count(authors) == 1) else _own_name(row, index)
        if twin := look_alike(class_, found):
            cause = _("row %(row)s: %(name)s is already in row %(first)s")
            raise row.fault(cause, name=class_, first=found[twin].number)
        found[class_] = row
    return found


def _own_name(row: Row, index: int) -> Class:
    name = tidy(row.cell(index))
    if not visible(name):
        raise row.fault(_("row %(row)s: the class has no name"))
    if len(name) > MAX_CLASS_NAME:
        cause = _("row %(row)s: %(terms)s is longer than %(limit)s characters")
        raise row.fault(cause, terms="class", limit=MAX_CLASS_NAME)
    if not is_free_name(name):
        raise row.fault(_("row %(row)s: a class cannot be called '%(cell)s'"), cell=shown(name))
    return name


def is_free_name(name: str) -> bool:
    """Whether a table would read it as a class of the GM's own, and a spreadsheet not as a formula."""
    reserved = fold(name) in QUANTITY_WORDS or fold(name) in CLASS_WORDS
    plain = name == tidy(name) and visible(name) and not name.startswith(("#", "=", "+", "-", "@"))
    return plain and not reserved and len(name) <= MAX_CLASS_NAME


def _from_header(rows: list[Row]) -> list[Row]:
    header = max(rows, key=_known_columns, default=Row(0, []))
    if _known_columns(header) < 2:
        raise BadFile(_("no header row: one row must name the columns %(terms)s"), terms=", ".join(REQUIRED))
    return [row for row in rows if row.number >= header.number]


def _known_columns(row: Row) -> int:
    return len({meaning(cell, COLUMN_WORDS) for cell in row.cells} - {None})


def _columns(header: Row) -> dict[str, int]:
    """Where each column is. Others, such as notes, are skipped."""
    columns: dict[str, int] = {}
    for index, cell in enumerate(header.cells):
        if column := meaning(cell, COLUMN_WORDS):
            if column in columns:
                cause = _("row %(row)s: columns %(first)s and %(second)s are both %(terms)s")
                raise header.fault(cause, first=columns[column] + 1, second=index + 1, terms=column)
            columns[column] = index
    if missing := [column for column in REQUIRED if column not in columns]:
        raise header.fault(_("row %(row)s: the header has no column for %(terms)s"), terms=", ".join(missing))
    return columns


def _is_remark(row: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    return filled[0].startswith("#") or (len(filled) == 1 and not meaning(filled[0], CLASS_WORDS))


def _given(row: Row, columns: Mapping[str, int], classes: Collection[Class]) -> dict[str, Any]:
    cells = {column: row.cell(index) for column, index in columns.items()}
    numbers = {column: whole_number(row, column, cells[column], *LIMITS[column]) for column in LIMITS}
    return numbers | {each: read_cell(row, each, cells[each], classes) for each in WORDED if cells.get(each)}
