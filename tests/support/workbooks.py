"""Workbooks and text as spreadsheets save them, from rows by their sheets' names."""

import csv
import io
import zipfile

from openpyxl import Workbook

FIRST_SHEET = "xl/worksheets/sheet1.xml"


def xlsx(sheets, merged=None):
    """`merged` has ranges by their sheets' names."""
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
        for cells in (merged or {}).get(name, ()):
            sheet.merge_cells(cells)
    book.save(file)
    return file.getvalue()


def edited(raw, change, part=FIRST_SHEET):
    """The workbook with one part's bytes changed."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(raw)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return file.getvalue()


def with_rows(xml, after=b""):
    """A workbook whose one sheet has this XML for its rows."""
    start = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>'
    return edited(xlsx({"One": []}), lambda _old: start + xml + b"</sheetData>" + after + b"</worksheet>")


def as_text(rows, delimiter="\t"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def stacked(sheets, delimiter="\t", titles=True):
    """The tables one under another, with a blank row after each."""
    tables = ([*([[name]] if titles else []), *rows, []] for name, rows in sheets.items())
    return as_text([row for table in tables for row in table], delimiter)
