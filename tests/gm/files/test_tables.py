import struct
import subprocess
import sys
import tracemalloc
import zipfile
from contextlib import suppress
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.xml.constants import ARC_CONTENT_TYPES, SHARED_STRINGS, SHEET_MAIN_NS

from gm.contract.limits import MAX_BYTES, MAX_TABLE_COLUMNS, MAX_TABLE_ROWS, MAX_UNPACKED, MAX_XML_TAGS
from gm.files.reading import BadFile
from gm.files.tables import read_sheets
from tests.support.workbooks import FIRST_SHEET, as_text, edited, with_rows, xlsx

ROWS = [["код", "имя"], [], ["Ворон, младший", "Пётр; «Тень»"], ["", "12"]]
READ = [(1, ROWS[0]), (3, ROWS[2]), (4, ROWS[3])]


def read(raw):
    sheets = read_sheets(BytesIO(raw), lambda row: len({"код", "имя"} & set(row.cells)))
    return {sheet.name: [(row.number, row.cells) for row in sheet.rows] for sheet in sheets}


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_text_is_one_sheet_whose_rows_keep_their_numbers(delimiter, encoding):
    assert read(as_text(ROWS, delimiter).encode(encoding)) == {"": READ}


def test_a_workbook_gives_each_sheet_by_its_name():
    sheets = {"Люди": [*ROWS[:3], ["", 12.0]], "Пусто": [], "Ещё": [[" да ", True, 0.1 * 3 * 100]]}
    assert read(xlsx(sheets)) == {"Люди": READ, "Пусто": [], "Ещё": [(1, ["да", "True", "30"])]}


def test_a_cell_that_is_merged_downwards_is_in_each_of_its_rows():
    raw = xlsx({"One": [["a", "x"], ["b"], ["c"], ["title"]]}, {"One": ["B1:B2", "A4:C4"]})
    assert read(raw)["One"] == [(1, ["a", "x"]), (2, ["b", "x"]), (3, ["c"]), (4, ["title"])]


def test_a_formula_gives_its_saved_value_and_is_not_blank_without_one():
    cells = b'<c><f>5*8</f><v>40</v></c><c t="str"><f>""</f><v></v></c><c><f>1+1</f><v/></c>'
    assert read(with_rows(b"<row>%s</row>" % cells))["One"] == [(1, ["40", "", "#N/A"])]


def test_far_rows_and_a_merge_of_the_whole_sheet_cost_nothing():
    merge = b'<mergeCells><mergeCell ref="A1:XFD1048576"/></mergeCells>'
    raw = with_rows(
        b'<row r="1"><c><v>1</v></c></row><row r="1048576"><c r="B1048576"><v>2</v></c></row>', merge
    )
    assert read(raw)["One"] == [(1, ["1"]), (1048576, ["1", "2"])]


@pytest.mark.parametrize("save", [lambda rows: as_text(rows, ",").encode(), lambda rows: xlsx({"One": rows})])
def test_a_table_is_read_at_its_limits_and_refused_past_them(save):
    for most, rows in ((MAX_TABLE_ROWS, lambda n: [["a"]] * n), (MAX_TABLE_COLUMNS, lambda n: [["a"] * n])):
        assert read(save(rows(most)))
        with pytest.raises(BadFile, match=f"the limit is {most}$"):
            read(save(rows(most + 1)))


def understated():
    """A bomb whose archive says that it is small."""
    raw = with_rows(b" " * 20 * MAX_UNPACKED)
    at = raw.rindex(FIRST_SHEET.encode()) - 22
    return raw[:at] + struct.pack("<I", 100) + raw[at + 4 :]


def shared(text, rows):
    """As Excel saves text: once, in a part of its own."""
    strings = b'<sst xmlns="%s"><si><t>%s</t></si></sst>' % (SHEET_MAIN_NS.encode(), text.encode())
    listed = b'<Override PartName="/xl/strings.xml" ContentType="%s"/>' % SHARED_STRINGS.encode()
    raw = with_rows(b'<row><c t="s"><v>0</v></c></row>' * rows)
    file = BytesIO(
        edited(raw, lambda xml: xml.replace(b"<Override", listed + b"<Override", 1), ARC_CONTENT_TYPES)
    )
    with zipfile.ZipFile(file, "a") as book:
        book.writestr("xl/strings.xml", strings)
    return file.getvalue()


def test_a_shared_string_is_in_each_cell_that_names_it():
    assert read(shared("Ворон", 2))["One"] == [(1, ["Ворон"]), (2, ["Ворон"])]


def entities():
    levels = b"".join(b'<!ENTITY e%d "%s">' % (n + 1, b"&e%d;" % n * 10) for n in range(9))
    head = b'<!DOCTYPE w [<!ENTITY e0 "ha">%s]>' % levels
    return edited(xlsx({"One": []}), lambda _xml: head + b"<workbook>&e9;</workbook>", "xl/workbook.xml")


REFUSED = {
    "large": (lambda: b"PK\x03\x04" + bytes(MAX_BYTES), "the limit is 1 MB"),
    "bomb": (lambda: with_rows(b" " * 20 * MAX_UNPACKED), "too much once it is unpacked"),
    "understated bomb": (understated, "damaged"),
    "tags": (lambda: with_rows(b"<a/>" * MAX_XML_TAGS), "too much once it is unpacked"),
    "long cells": (lambda: shared("a" * 30_000, 4000), "too much once it is unpacked"),
    "entities": (entities, "damaged"),
    "cut": (lambda: xlsx({"One": ROWS})[:-50], "damaged"),
    "xls": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls"),
    "open quote": (
        lambda: 'код,имя\n"Ворон,Пётр\nСова,Марк\n'.encode(),
        "row 2: a quotation mark is left open",
    ),
    "quote across rows": (
        lambda: 'код\tимя\n"Ворон\tПётр\nСова"\tМарк\n'.encode(),
        "row 2: a quotation mark",
    ),
}


@pytest.mark.parametrize(("make", "cause"), REFUSED.values(), ids=REFUSED)
def test_what_cannot_be_read_is_refused_in_little_memory(make, cause):
    raw = make()
    tracemalloc.start()
    try:
        with pytest.raises(BadFile, match=cause):
            read(raw)
        assert tracemalloc.get_traced_memory()[1] < 4 * MAX_UNPACKED
    finally:
        tracemalloc.stop()


BOOK = xlsx({"One": ROWS}, {"One": ["A3:A4"]})


@given(st.integers(0, 1000), st.integers(0, 20), st.text('<>/"=rcv A1:-e', max_size=8))
def test_any_damage_to_a_sheet_is_either_read_or_refused(start, length, patch):
    with suppress(BadFile):
        read(edited(BOOK, lambda xml: xml[:start] + patch.encode() + xml[start + length :]))


def test_the_site_starts_without_loading_openpyxl():
    script = "import django, sys; django.setup(); import gm.web.urls; sys.exit('openpyxl' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
