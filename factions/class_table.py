"""Reading a class table (1.5) from CSV, as a spreadsheet saves it in Russian or English."""

import csv
import io
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple, TypeVar

from factions.rules.classes import CLASSES, MAX_DICE, MAX_PRICE, SKILLS, Class, ClassTable, Stats
from factions.rules.matching import fold
from gm.userfiles import BadFile

Meaning = TypeVar("Meaning", bound=str)

_DELIMITERS = ",;\t|"
_COLUMNS: Mapping[str, str] = {
    "class": "class classes класс классы",
    "price": "price cost цена стоимость",
    "force": "force strength сила",
    "robbery": "robbery ограбление ограбления грабёж",
    "investigation": "investigation расследование расследования",
    "sponsors": "sponsors sponsor спонсоры спонсор поиск-спонсоров",
}
_CLASSES: Mapping[Class, str] = {
    "gopokid": "gopokid gopokids гопокид гопокиды",
    "supporter": "supporter supporters сторонник сторонники",
    "follower": "follower followers последователь последователи",
    "bandit": "bandit bandits бандит бандиты",
    "fighter": "fighter fighters боец бойцы",
    "engineer": "engineer engineers инженер инженеры",
    "analyst": "analyst analysts аналитик аналитики",
}
_LIMITS = {"price": (1, MAX_PRICE)} | dict.fromkeys(SKILLS, (0, MAX_DICE))
_NUMBER = re.compile(r"[+-]?\d{1,20}(?:[.,]\d{0,20})?(?:[eE][+-]?\d{1,2})?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")


class Row(NamedTuple):
    #: From 1, as a spreadsheet shows it.
    number: int
    cells: list[str]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    def fault(self, cause: str) -> BadFile:
        return BadFile(f"row {self.number}: {cause}")


def read_class_table(text: str) -> ClassTable:
    header, *rows = _from_header(text)
    columns = _columns(header)
    found: dict[Class, Row] = {}
    for row in rows:
        if _is_remark(row) or row.cells == header.cells:
            continue
        class_ = _class_of(row, columns["class"])
        if class_ in found:
            raise row.fault(f"{class_} is already in row {found[class_].number}")
        if len(row.cells) > len(header.cells):
            raise row.fault("more cells than the header has; an unquoted comma may have split a number")
        found[class_] = row
    if missing := [class_ for class_ in CLASSES if class_ not in found]:
        raise BadFile(f"no row for {', '.join(missing)} below the header in row {header.number}")
    return {class_: _stats(found[class_], columns) for class_ in CLASSES}


def _from_header(text: str) -> list[Row]:
    """The rows from the header on. The right delimiter is the one that shows the most known columns."""
    tables = [_split(text, delimiter) for delimiter in _DELIMITERS]
    starts = [(rows, index) for rows in tables for index in range(len(rows))]
    rows, index = max(starts, key=lambda start: _known_columns(start[0][start[1]]), default=([], 0))
    if not rows or _known_columns(rows[index]) < 2:
        raise BadFile(f"no header row: one row must name the columns {', '.join(_COLUMNS)}")
    return rows[index:]


def _split(text: str, delimiter: str) -> list[Row]:
    rows: list[Row] = []
    try:
        for cells in csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True):
            stripped = [cell.strip() for cell in cells]
            while stripped and not stripped[-1]:
                stripped.pop()
            rows.append(Row(len(rows) + 1, stripped))
    except csv.Error as error:
        raise BadFile(f"row {len(rows) + 1}: not valid CSV ({error})") from None
    return [row for row in rows if row.cells]


def _meaning(cell: str, spellings: Mapping[Meaning, str]) -> Meaning | None:
    """What a header or a class name stands for. A note in brackets, as in "Price (coins)", is skipped."""
    word = fold(cell.partition("(")[0])
    return next((each for each, words in spellings.items() if word in map(fold, words.split())), None)


def _known_columns(row: Row) -> int:
    return len({_meaning(cell, _COLUMNS) for cell in row.cells} - {None})


def _columns(header: Row) -> dict[str, int]:
    """Where each column is. Others, such as notes, are skipped: a misspelt one shows up as missing."""
    columns: dict[str, int] = {}
    for index, cell in enumerate(header.cells):
        if column := _meaning(cell, _COLUMNS):
            if column in columns:
                raise header.fault(f"columns {columns[column] + 1} and {index + 1} are both {column}")
            columns[column] = index
    if missing := [column for column in _COLUMNS if column not in columns]:
        raise header.fault(f"the header has no column for {', '.join(missing)}")
    return columns


def _is_remark(row: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    return filled[0].startswith("#") or (len(filled) == 1 and not _meaning(filled[0], _CLASSES))


def _class_of(row: Row, index: int) -> Class:
    if class_ := _meaning(row.cell(index), _CLASSES):
        return class_
    raise row.fault(f"class is {_shown(row.cell(index))}, but must be one of {', '.join(CLASSES)}")


def _stats(row: Row, columns: Mapping[str, int]) -> Stats:
    return Stats(**{column: _number(row, column, row.cell(columns[column])) for column in _LIMITS})


def _number(row: Row, column: str, cell: str) -> int:
    low, high = _LIMITS[column]
    # Spreadsheets set thousands apart with spaces of several widths.
    digits = re.sub(r"(?<=[0-9])\s(?=[0-9]{3}\b)", "", cell)
    if _THOUSANDS_OR_DECIMALS.fullmatch(digits):
        raise row.fault(f"{column} {cell!r} could mean thousands or decimals; write it without a separator")
    number = Fraction(digits.replace(",", ".")) if _NUMBER.fullmatch(digits) else None
    if number is None or number.denominator != 1 or not low <= number <= high:
        raise row.fault(f"{column} is {_shown(cell)}, but must be a whole number from {low} to {high}")
    return int(number)


def _shown(cell: str) -> str:
    return repr(cell[:40]) if cell else "empty"
