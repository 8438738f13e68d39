"""A table as CSV in which a spreadsheet takes text for text and numbers for numbers. Pure."""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from gm.contract.matching import tidy

Cell = str | int | Decimal | None


class Dialect(NamedTuple):
    delimiter: str
    point: str


#: Excel reads a CSV by its owner's region. In Russia it splits at semicolons, and takes 3.5 for a date.
DIALECTS: Mapping[str, Dialect] = {"comma": Dialect(",", "."), "semicolon": Dialect(";", ",")}

_TRUTHS = {"true", "false", "истина", "ложь"}
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec янв фев мар апр ма[йя] июн июл авг сен окт ноя дек"
#: "March 1", "сент2" or, as a sum of money, "USD 5".
_DATE_OR_SUM = re.compile(rf"({'|'.join(_MONTHS.split())})\D*\d.*|[a-zр]{{1,3}}\W*\d[\d\W]*", re.I)
#: A spreadsheet that splits at the other delimiter ignores the quotes, and begins a cell here.
_INNER_FORMULA = re.compile(r"""([,;][\s"]*)(?=[=+\-@])""")


def as_text(text: str) -> str:
    """Puts an apostrophe before whatever could be read as a formula, a number, a date or a truth value.

    Quotes are not enough: Excel reads "007" as 7.
    """
    text = _INNER_FORMULA.sub(r"\1'", tidy(text))
    plain = text[:1].isalpha() and text.casefold() not in _TRUTHS and not _DATE_OR_SUM.fullmatch(text)
    return text if plain else f"'{text}"


def write(rows: Iterable[Sequence[Cell]], dialect: Dialect) -> bytes:
    """The file begins with a byte order mark, without which Excel does not read UTF-8."""
    lines = (dialect.delimiter.join(_cell(each, dialect) for each in row) for row in rows)
    return "".join(f"{line}\r\n" for line in lines).encode("utf-8-sig")


def _cell(cell: Cell, dialect: Dialect) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str):
        return '"' + as_text(cell).replace('"', '""') + '"'
    return f"{Decimal(cell).normalize():f}".replace(".", dialect.point)
