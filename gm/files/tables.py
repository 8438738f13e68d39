"""Sheets from an xlsx file, a CSV file, or cells that were pasted from a spreadsheet."""

import csv
import io
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import IO

from gm.contract.limits import MAX_BYTES, MAX_TABLE_COLUMNS
from gm.files.reading import BadFile, _, check_bytes, text_of
from gm.files.rows import Row, Sheet, check_columns, check_rows, trimmed

#: How many of a row's cells are headings that the reader knows.
Headings = Callable[[Row], int]

_DELIMITERS = ",;\t|،؛"
#: How .xlsx and .ods (zip archives) begin, and how .xls and any workbook with a password do.
_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
#: A header is looked for in so many rows when the delimiter is chosen.
_FIRST_ROWS = 200
_OPEN_QUOTE = _("row %(row)s: a quotation mark is left open")


def read_sheets(file: IO[bytes], headings: Headings) -> list[Sheet]:
    """Text makes one sheet, which has no name."""
    raw = file.read(MAX_BYTES + 1)
    check_bytes(len(raw))
    if raw.startswith(_OLE):
        raise BadFile(_("this is an old .xls file or has a password; save it as .xlsx or CSV"))
    if raw.startswith(_ZIP):
        # Imported here, since openpyxl is slow to load and few requests need it.
        from gm.files.xlsx import read_workbook

        return read_workbook(raw)
    return [Sheet("", _rows_in(text_of(io.BytesIO(raw)), headings))]


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLE))


def _rows_in(text: str, headings: Headings) -> list[Row]:
    """The right delimiter is the one that shows the most known headings in one row."""

    def most_known(delimiter: str) -> int:
        lines = (
            (number, cells) for number, cells in _lines(text, delimiter) if len(cells) > 1 and any(cells)
        )
        first = islice(lines, _FIRST_ROWS)
        return max((headings(Row(n, trimmed(cells[:MAX_TABLE_COLUMNS]))) for n, cells in first), default=0)

    return _rows(text, max((each for each in _DELIMITERS if each in text), key=most_known, default=","))


def _rows(text: str, delimiter: str) -> list[Row]:
    rows: list[Row] = []
    for number, cells in _lines(text, delimiter):
        if any(cells) and (filled := trimmed(cells)):
            rows.append(Row(number, filled, len(cells)))
            check_rows(len(rows))
            check_columns(number, len(filled))
            # Some spreadsheets do not quote a cell that they copy, though it may begin with a quotation mark.
            if delimiter == "\t" and any("\t" in cell and "\n" in cell for cell in filled):
                raise rows[-1].fault(_OPEN_QUOTE)
    # `_lines` ends with a blank line, which only an open quotation mark takes into a cell.
    if rows and cells:
        raise rows[-1].fault(_OPEN_QUOTE)
    return rows


def _lines(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    lines = chain(io.StringIO(text, newline=None), ["\n"])
    try:
        for number, cells in enumerate(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1):
            yield number, cells
    except csv.Error:
        cause = _("row %(row)s: a cell is too long; a quotation mark may have been left open")
        raise BadFile(cause, row=number + 1) from None
