"""The sheets of an xlsx file, as the text that their cells show.

`load_workbook` is not used: it makes a cell for every place in a merged range, however large, and in its
read-only mode it does not tell which cells are merged.
"""

import io
import zipfile
from collections.abc import Iterator, Sequence
from typing import IO, Any
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import range_boundaries
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.xml.constants import SHEET_MAIN_NS

from gm.contract.limits import MAX_BYTES, MAX_UNPACKED, MAX_XML_TAGS
from gm.files.reading import BadFile, _
from gm.files.rows import Row, Sheet, check_columns, check_rows, trimmed

_MAIN = f"{{{SHEET_MAIN_NS}}}"
_ROW_TAG, _MERGE_TAG = f"{_MAIN}row", f"{_MAIN}mergeCell"
_PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_TOO_MUCH = _("the workbook holds too much once it is unpacked; copy only the tables into a new one")

#: The last row of each merged range, by its first row and the index of its first column.
Merges = dict[tuple[int, int], int]


def read_workbook(raw: bytes) -> list[Sheet]:
    try:
        return _sheets(_unpacked(raw))
    except BadFile:
        raise
    # A damaged file fails in zipfile, zlib, expat or openpyxl, with errors of almost any class.
    except Exception:
        raise BadFile(_("this file is damaged or is not a workbook; save it as .xlsx or CSV")) from None


def _unpacked(raw: bytes) -> IO[bytes]:
    """The XML parts in an archive that packs nothing. The sizes that an archive states may be false."""
    copy, size, tags = io.BytesIO(), 0, 0
    with zipfile.ZipFile(io.BytesIO(raw)) as source, zipfile.ZipFile(copy, "w") as target:
        for name in dict.fromkeys(source.namelist()):
            # zipfile bounds what it unpacks only for these two packings.
            if name.endswith((".xml", ".rels")) and source.getinfo(name).compress_type in _PACKINGS:
                with source.open(name) as part:
                    xml = part.read(MAX_UNPACKED + 1 - size)
                size, tags = size + len(xml), tags + xml.count(b"<")
                if size > MAX_UNPACKED or tags > MAX_XML_TAGS:
                    raise BadFile(_TOO_MUCH)
                target.writestr(name, xml)
    return copy


def _sheets(file: IO[bytes]) -> list[Sheet]:
    book: Any = ExcelReader(file, keep_links=False)
    book.read_manifest()
    book.read_strings()
    book.read_workbook()
    # By their parts, since many sheets could name the same one.
    names = {part.target: sheet.name for sheet, part in book.parser.find_sheets()}
    sheets, count, size = [], 0, 0
    for target, name in names.items():
        sheets.append(Sheet(name, []))
        with book.archive.open(target) as xml:
            for row in _rows(xml, book.shared_strings):
                # One shared string can fill any number of cells.
                count, size = count + 1, size + sum(map(len, row.cells))
                check_rows(count)
                if size > MAX_BYTES:
                    raise BadFile(_TOO_MUCH)
                sheets[-1].rows.append(row)
    return sheets


def _rows(xml: IO[bytes], strings: Sequence[str]) -> Iterator[Row]:
    number = 0
    rows: list[Row] = []
    merges: Merges = {}
    for _event, element in iterparse(xml):
        if element.tag == _ROW_TAG:
            row = _row(element, number, strings)
            number = row.number
            rows += [row] if row.cells else []
            check_rows(len(rows))
        elif element.tag == _MERGE_TAG:
            column, first, _last_column, last = range_boundaries(element.attrib["ref"])
            merges[first or 1, (column or 1) - 1] = last or 1
        if element.tag in (_ROW_TAG, _MERGE_TAG):
            element.clear()
    return _unmerged(rows, merges)


def _row(element: Element, number: int, strings: Sequence[str]) -> Row:
    """A row or a cell that does not say where it is follows the last."""
    number, column, texts = int(float(element.get("r", number + 1))), 0, {}
    for cell in element:
        column = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
        if text := _text(cell, strings):
            texts[column] = text
    check_columns(number, last := max(texts, default=0))
    return Row(number, [texts.get(column, "") for column in range(1, last + 1)])


def _text(cell: Element, strings: Sequence[str]) -> str:
    kind, text = cell.get("t", "n"), cell.findtext(f"{_MAIN}v") or ""
    if kind == "inlineStr":
        text = "".join(each.text or "" for each in cell.iter(f"{_MAIN}t"))
    elif not text:
        # A program that writes a formula need not work it out, and such a cell is not blank.
        return "#N/A" if cell.find(f"{_MAIN}f") is not None and kind != "str" else ""
    elif kind == "s":
        text = strings[int(text)]
    elif kind == "b":
        text = str(text == "1")
    elif kind == "n" and not text.isdecimal():
        # A spreadsheet shows 15 digits, which hides what binary fractions add to a formula's result.
        text = f"{float(text):.15g}"
    if len(text) > MAX_BYTES // 10:
        raise BadFile(_TOO_MUCH)
    return text.strip()


def _unmerged(rows: list[Row], merges: Merges) -> Iterator[Row]:
    """A cell that is merged downwards is repeated in each row that it spans."""
    spanning: dict[int, tuple[str, int]] = {}
    for row in rows:
        spanning = {index: span for index, span in spanning.items() if span[1] >= row.number}
        for index, cell in enumerate(row.cells):
            if cell and (last := merges.get((row.number, index))):
                spanning[index] = cell, last
        indexes = range(max([len(row.cells) - 1, *spanning]) + 1)
        yield Row(row.number, trimmed(row.cell(at) or spanning.get(at, ("",))[0] for at in indexes))
