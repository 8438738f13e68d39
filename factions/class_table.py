"""A class table (1.5) as CSV, the way a spreadsheet saves it in English, Russian or Persian."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple, TypeVar

from factions.limits import MAX_DICE, MAX_PRICE
from factions.rules.classes import CLASSES, SKILLS, Class, ClassTable, Stats
from gm.contract.matching import fold, plain_number
from gm.files.reading import BadFile, _

Meaning = TypeVar("Meaning", bound=str)

_DELIMITERS = ",;\t|،؛"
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
_NUMBER = re.compile(r"[+-]?\d{1,20}(?:[.,]\d{0,20})?(?:[eE][+-]?\d{1,2})?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")


def _by_spelling(spellings: Mapping[Meaning, str]) -> dict[str, Meaning]:
    return {fold(word): meaning for meaning, words in spellings.items() for word in words.split()}


_COLUMN_WORDS, _CLASS_WORDS = _by_spelling(_COLUMNS), _by_spelling(_CLASSES)


class Row(NamedTuple):
    #: From 1, as a spreadsheet shows it.
    number: int
    cells: list[str]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    def fault(self, cause: str, **parts: object) -> BadFile:
        """The parts named `terms` list classes or columns by their keys, for a page to translate."""
        return BadFile(cause, row=self.number, **parts)


def write_class_table(table: ClassTable, names: Mapping[str, object]) -> bytes:
    """A class table as a file, with `names` for the columns and classes.

    In UTF-16 with tabs: Excel splits any other CSV at commas or at semicolons, by its owner's region.
    """
    rows = [[names[column] for column in _COLUMNS]]
    rows += [[names[each], *(getattr(table[each], column) for column in LIMITS)] for each in CLASSES]
    text = io.StringIO()
    csv.writer(text, csv.excel_tab).writerows(rows)
    return codecs.BOM_UTF16_LE + text.getvalue().encode("utf-16-le")


def read_class_table(text: str) -> ClassTable:
    header, *rows = _from_header(text)
    columns = _columns(header)
    found: dict[Class, Row] = {}
    for row in rows:
        if _is_remark(row) or row.cells == header.cells:
            continue
        class_ = _class_of(row, columns["class"])
        if class_ in found:
            cause = _("row %(row)s: %(terms)s is already in row %(first)s")
            raise row.fault(cause, terms=class_, first=found[class_].number)
        if len(row.cells) > len(header.cells):
            cause = _(
                "row %(row)s: more cells than the header has; an unquoted comma may have split a number"
            )
            raise row.fault(cause)
        found[class_] = row
    if missing := [class_ for class_ in CLASSES if class_ not in found]:
        raise header.fault(_("no row for %(terms)s below the header in row %(row)s"), terms=_listed(missing))
    return {class_: _stats(found[class_], columns) for class_ in CLASSES}


def _from_header(text: str) -> list[Row]:
    """The rows from the header on. The right delimiter is the one that shows the most known columns."""
    starts = ((delimiter, row) for delimiter in _DELIMITERS for row in _split(text, delimiter, least=2))
    delimiter, header = max(starts, key=lambda start: _known_columns(start[1]), default=("", Row(0, [])))
    if _known_columns(header) < 2:
        raise BadFile(_("no header row: one row must name the columns %(terms)s"), terms=_listed(_COLUMNS))
    return [row for row in _split(text, delimiter) if row.number >= header.number]


def _split(text: str, delimiter: str, least: int = 1) -> Iterator[Row]:
    """Rows of fewer than `least` cells are passed over at once, since a file may hold half a million."""
    number = 0
    lines = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(lines, 1):
            if len(cells) < least:
                continue
            stripped = [cell.strip() for cell in cells]
            while stripped and not stripped[-1]:
                stripped.pop()
            if stripped:
                yield Row(number, stripped)
    except csv.Error:
        cause = _("row %(row)s: a cell is too long; a quotation mark may have been left open")
        raise BadFile(cause, row=number + 1) from None


def _meaning(cell: str, words: Mapping[str, Meaning]) -> Meaning | None:
    """What a header or a class name stands for. A note in brackets, as in "Price (coins)", is skipped."""
    return words.get(fold(cell.partition("(")[0]))


def _known_columns(row: Row) -> int:
    return len({_meaning(cell, _COLUMN_WORDS) for cell in row.cells} - {None})


def _columns(header: Row) -> dict[str, int]:
    """Where each column is. Others, such as notes, are skipped: a misspelt one shows up as missing."""
    columns: dict[str, int] = {}
    for index, cell in enumerate(header.cells):
        if column := _meaning(cell, _COLUMN_WORDS):
            if column in columns:
                cause = _("row %(row)s: columns %(first)s and %(second)s are both %(terms)s")
                raise header.fault(cause, first=columns[column] + 1, second=index + 1, terms=column)
            columns[column] = index
    if missing := [column for column in _COLUMNS if column not in columns]:
        raise header.fault(_("row %(row)s: the header has no column for %(terms)s"), terms=_listed(missing))
    return columns


def _is_remark(row: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    return filled[0].startswith("#") or (len(filled) == 1 and not _meaning(filled[0], _CLASS_WORDS))


def _class_of(row: Row, index: int) -> Class:
    cell = row.cell(index)
    if class_ := _meaning(cell, _CLASS_WORDS):
        return class_
    if not cell:
        raise row.fault(
            _("row %(row)s: class is empty, but must be one of %(terms)s"), terms=_listed(CLASSES)
        )
    cause = _("row %(row)s: class is '%(cell)s', but must be one of %(terms)s")
    raise row.fault(cause, cell=_shown(cell), terms=_listed(CLASSES))


def _stats(row: Row, columns: Mapping[str, int]) -> Stats:
    return Stats(**{column: _number(row, column, row.cell(columns[column])) for column in LIMITS})


def _number(row: Row, column: str, cell: str) -> int:
    low, high = LIMITS[column]
    parts = {"terms": column, "cell": _shown(cell), "low": low, "high": high}
    if not cell:
        cause = _("row %(row)s: %(terms)s is empty, but must be a whole number from %(low)s to %(high)s")
        raise row.fault(cause, **parts)
    # Spreadsheets set thousands apart with spaces of several widths, or with the Persian sign for it.
    digits = re.sub(r"(?<=[0-9])[\s٬](?=[0-9]{3}\b)", "", plain_number(cell))
    if _THOUSANDS_OR_DECIMALS.fullmatch(digits):
        cause = _(
            "row %(row)s: %(terms)s '%(cell)s' could mean thousands or decimals; write it without a separator"
        )
        raise row.fault(cause, **parts)
    number = Fraction(digits.replace(",", ".")) if _NUMBER.fullmatch(digits) else None
    if number is None or number.denominator != 1 or not low <= number <= high:
        cause = _("row %(row)s: %(terms)s is '%(cell)s', but must be a whole number from %(low)s to %(high)s")
        raise row.fault(cause, **parts)
    return int(number)


def _shown(cell: str) -> str:
    """A cell's text with invisible characters spelt out."""
    return repr(cell[:40])[1:-1]


def _listed(keys: Iterable[str]) -> str:
    return ", ".join(keys)
