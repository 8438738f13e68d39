"""A class table (1.5), the way a spreadsheet saves it in English, Russian or Persian."""

import codecs
import csv
import io
from collections.abc import Iterable, Mapping
from typing import IO

from factions.limits import MAX_DICE, MAX_PRICE
from factions.rules.classes import CLASSES, SKILLS, Class, ClassTable, Stats
from gm.files.reading import BadFile, _
from gm.files.rows import Row, by_spelling, meaning, shown, whole_number
from gm.files.tables import read_sheets, rows_in

_COLUMNS: Mapping[str, str] = {
    "class": "class classes класс классы رده کلاس",
    "price": "price cost цена стоимость قیمت بها هزینه",
    "force": "force strength сила زور قدرت",
    "robbery": "robbery ограбление ограбления грабёж سرقت دزدی",
    "investigation": "investigation расследование расследования تحقیق تحقیقات",
    "sponsors": "sponsors sponsor спонсоры спонсор поиск-спонсоров حامی حامیان حامی‌یابی اسپانسر",
}
_CLASSES: Mapping[Class, str] = {
    "gopokid": "gopokid gopokids гопокид гопокиды لات گوپوکید",
    "supporter": "supporter supporters сторонник сторонники هوادار",
    "follower": "follower followers последователь последователи مرید پیرو",
    "bandit": "bandit bandits бандит бандиты راهزن",
    "fighter": "fighter fighters боец бойцы مبارز جنگجو",
    "engineer": "engineer engineers инженер инженеры مهندس",
    "analyst": "analyst analysts аналитик аналитики تحلیلگر",
}
LIMITS = {"price": (1, MAX_PRICE)} | dict.fromkeys(SKILLS, (0, MAX_DICE))
_COLUMN_WORDS, CLASS_WORDS = by_spelling(_COLUMNS), by_spelling(_CLASSES)


def write_class_table(table: ClassTable, names: Mapping[str, object]) -> bytes:
    """A class table as a file, with `names` for the columns and classes.

    In UTF-16 with tabs: Excel splits any other CSV at commas or at semicolons, by its owner's region.
    """
    rows = [[names[column] for column in _COLUMNS]]
    rows += [[names[each], *(getattr(table[each], column) for column in LIMITS)] for each in CLASSES]
    text = io.StringIO()
    csv.writer(text, csv.excel_tab).writerows(rows)
    return codecs.BOM_UTF16_LE + text.getvalue().encode("utf-16-le")


def class_table_in(file: IO[bytes]) -> ClassTable:
    """Of a workbook, the sheet that has the most of a class table's headings."""
    sheets = (sheet.rows for sheet in read_sheets(file, _known_columns))
    return _table(max(sheets, key=lambda rows: max(map(_known_columns, rows), default=0), default=[]))


def read_class_table(text: str) -> ClassTable:
    return _table(rows_in(text, _known_columns))


def _table(sheet: list[Row]) -> ClassTable:
    header, *rows = _from_header(sheet)
    columns = _columns(header)
    found: dict[Class, Row] = {}
    for row in rows:
        if _is_remark(row) or row.cells == header.cells:
            continue
        class_ = _class_of(row, columns["class"])
        if class_ in found:
            cause = _("row %(row)s: %(terms)s is already in row %(first)s")
            raise row.fault(cause, terms=class_, first=found[class_].number)
        if header.width and len(row.cells) > len(header.cells):
            raise row.overflows()
        found[class_] = row
    if missing := [class_ for class_ in CLASSES if class_ not in found]:
        raise header.fault(_("no row for %(terms)s below the header in row %(row)s"), terms=_listed(missing))
    return {class_: _stats(found[class_], columns) for class_ in CLASSES}


def _from_header(rows: list[Row]) -> list[Row]:
    header = max(rows, key=_known_columns, default=Row(0, []))
    if _known_columns(header) < 2:
        raise BadFile(_("no header row: one row must name the columns %(terms)s"), terms=_listed(_COLUMNS))
    return [row for row in rows if row.number >= header.number]


def _known_columns(row: Row) -> int:
    return len({meaning(cell, _COLUMN_WORDS) for cell in row.cells} - {None})


def _columns(header: Row) -> dict[str, int]:
    """Where each column is. Others, such as notes, are skipped: a misspelt one shows up as missing."""
    columns: dict[str, int] = {}
    for index, cell in enumerate(header.cells):
        if column := meaning(cell, _COLUMN_WORDS):
            if column in columns:
                cause = _("row %(row)s: columns %(first)s and %(second)s are both %(terms)s")
                raise header.fault(cause, first=columns[column] + 1, second=index + 1, terms=column)
            columns[column] = index
    if missing := [column for column in _COLUMNS if column not in columns]:
        raise header.fault(_("row %(row)s: the header has no column for %(terms)s"), terms=_listed(missing))
    return columns


def _is_remark(row: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    return filled[0].startswith("#") or (len(filled) == 1 and not meaning(filled[0], CLASS_WORDS))


def _class_of(row: Row, index: int) -> Class:
    cell = row.cell(index)
    if class_ := meaning(cell, CLASS_WORDS):
        return class_
    if not cell:
        raise row.fault(
            _("row %(row)s: class is empty, but must be one of %(terms)s"), terms=_listed(CLASSES)
        )
    cause = _("row %(row)s: class is '%(cell)s', but must be one of %(terms)s")
    raise row.fault(cause, cell=shown(cell), terms=_listed(CLASSES))


def _stats(row: Row, columns: Mapping[str, int]) -> Stats:
    cells = {column: row.cell(columns[column]) for column in LIMITS}
    return Stats(
        **{column: whole_number(row, column, cell, *LIMITS[column]) for column, cell in cells.items()}
    )


def _listed(keys: Iterable[str]) -> str:
    return ", ".join(keys)
