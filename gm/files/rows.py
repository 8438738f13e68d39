"""Sheets of rows, and what a cell of one means."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple, TypeVar

from gm.contract.limits import MAX_TABLE_COLUMNS, MAX_TABLE_ROWS
from gm.contract.matching import fold, plain_number
from gm.files.reading import BadFile, _

Meaning = TypeVar("Meaning", bound=str)

_NUMBER = re.compile(r"[+-]?\d{1,20}(?:[.,]\d{0,20})?(?:[eE][+-]?\d{1,2})?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")


class Row(NamedTuple):
    #: From 1, as a spreadsheet shows it.
    number: int
    #: Up to the last one that is filled.
    cells: list[str]
    #: For a line of text, its cells with the empty ones at its end.
    width: int | None = None

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    def fault(self, cause: str, **parts: object) -> BadFile:
        """The part named `terms` lists classes or columns, for a page to translate."""
        return BadFile(cause, row=self.number, **parts)

    def overflows(self) -> BadFile:
        return self.fault(
            _("row %(row)s: more cells than the header has; an unquoted comma may have split a number")
        )


class Sheet(NamedTuple):
    name: str
    #: Those that are not blank.
    rows: list[Row]


def trimmed(cells: Iterable[str]) -> list[str]:
    stripped = [cell.strip() for cell in cells]
    while stripped and not stripped[-1]:
        stripped.pop()
    return stripped


def check_rows(count: int) -> None:
    if count > MAX_TABLE_ROWS:
        raise BadFile(_("there are too many filled rows: the limit is %(limit)s"), limit=MAX_TABLE_ROWS)


def check_columns(row: int, count: int) -> None:
    if count > MAX_TABLE_COLUMNS:
        cause = _("row %(row)s: there are too many columns: the limit is %(limit)s")
        raise BadFile(cause, row=row, limit=MAX_TABLE_COLUMNS)


def by_spelling(spellings: Mapping[Meaning, str]) -> dict[str, Meaning]:
    """Spellings are set apart by spaces. A hyphen in one stands for a space, since matching ignores both."""
    return {fold(word): meaning for meaning, words in spellings.items() for word in words.split()}


def meaning(cell: str, words: Mapping[str, Meaning]) -> Meaning | None:
    """What a heading or a value stands for. A note in brackets, as in "Price (coins)", is skipped."""
    return words.get(fold(cell.partition("(")[0].rstrip(" :?*")))


def whole_number(row: Row, column: str, cell: str, low: int, high: int) -> int:
    parts = {"terms": column, "cell": shown(cell), "low": low, "high": high}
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


def shown(cell: str) -> str:
    """A cell's text with invisible characters spelt out."""
    return repr(cell[:40])[1:-1]
