"""Lists as people keep them: a column, a paragraph with commas, a numbered list, or a table."""

import re
from collections.abc import Iterator, Sequence
from io import BytesIO

from factions.rules.world import Sort
from gm.contract.matching import tidy
from gm.files.reading import text_of
from gm.files.rows import by_spelling, meaning, trimmed
from gm.files.tables import is_workbook, read_sheets

_HEADINGS = by_spelling(
    {
        "code": "code codes nickname nicknames код коды кличка клички позывной позывные "
        "прозвище прозвища کد کدها لقب لقب‌ها",
        "name": "name names real-name real-names first-name имя имена настоящее-имя настоящие-имена фио "
        "نام نام‌ها نام-واقعی نام‌های-واقعی",
        "surname": "surname surnames last-name фамилия фамилии نام-خانوادگی",
    }
)
#: In the order in which they are tried: a cell between tabs may hold a comma.
_DELIMITERS = ("\t", "[;؛|]", "[,،]")
_MARKER = re.compile(r"^(?:\d+[.)]\s*(?=\D)|[-–—*•·]\s+)")
_QUOTED = re.compile(r"""^(?:"(.*)"|«(.*)»|“(.*)”)$""")
#: A first name, a patronymic and a surname.
_MOST_WORDS = 3

Table = Sequence[Sequence[str]]


def read_file(raw: bytes, sort: Sort) -> Iterator[tuple[Sort, str]]:
    """Raises BadFile."""
    if is_workbook(raw):
        for sheet in read_sheets(BytesIO(raw), lambda row: 0):
            named = meaning(sheet.name, _HEADINGS)
            rows = [_cleaned(row.cells) for row in sheet.rows]
            yield from _read_table(rows, "code" if named == "code" else "name" if named else sort)
    else:
        yield from read_text(text_of(BytesIO(raw)), sort)


def read_text(text: str, sort: Sort) -> Iterator[tuple[Sort, str]]:
    """Each entry with its list, which is `sort` unless a heading says otherwise."""
    delimiter = next((each for each in _DELIMITERS if re.search(each, text)), "\t")
    return _read_table([_cleaned(re.split(delimiter, line)) for line in text.splitlines()], sort)


def _cleaned(cells: Sequence[str]) -> list[str]:
    def bare(cell: str) -> str:
        text = _MARKER.sub("", tidy(cell))
        text = _QUOTED.sub(lambda found: found[found.lastindex or 0], text)
        # A quoted cell that had a delimiter in it keeps a mark on one side.
        return text.strip('"') if text.count('"') == 1 else text

    return trimmed(map(bare, cells))


def _read_table(table: Table, sort: Sort) -> Iterator[tuple[Sort, str]]:
    rows = [row for row in table if row]
    headings = [meaning(cell, _HEADINGS) for cell in rows[0]] if rows else []
    if any(headings) and len(rows) > 1:
        return _by_headings(rows[1:], headings)
    # Bare numbers beside words number the rows.
    rows = [[cell for cell in row if cell and not cell.isdigit()] or row for row in rows]
    if sort == "name" and len(rows) > 1 and all(map(_is_one_name, rows)):
        rows = [[" ".join(row)] for row in rows]
    return ((sort, cell) for row in rows for cell in row if cell)


def _is_one_name(row: Sequence[str]) -> bool:
    return len(row) == 1 or (len(row) <= _MOST_WORDS and not any(" " in cell for cell in row))


def _by_headings(rows: Table, headings: Sequence[str | None]) -> Iterator[tuple[Sort, str]]:
    for row in rows:
        cells = [(heading, cell) for heading, cell in zip(headings, row, strict=False) if cell]
        if len(headings) == 1:
            cells = [(headings[0], cell) for cell in row if cell]
        yield from (("code", cell) for heading, cell in cells if heading == "code")
        names = [cell for heading, cell in cells if heading in ("name", "surname")]
        if names and "surname" in headings and "name" in headings:
            names = [" ".join(names)]
        yield from (("name", name) for name in names)
