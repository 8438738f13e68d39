"""How typed codes and names are tidied and compared. Pure, so that rules may import it."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

# Dashes, and the invisible marks that come along when text is copied from a chat.
_IGNORED_CATEGORIES = {"Pd", "Cf"}
_MINUS = "\N{MINUS SIGN}"
# Persian and Arabic keyboards have their own digits, and their own codes for two letters that look alike.
_DIGITS = str.maketrans("۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩", "0123456789" * 2)
_LETTERS = str.maketrans("يىك", "ییک")
_SIGNS = str.maketrans({"\N{ARABIC DECIMAL SEPARATOR}": ".", _MINUS: "-"})


def tidy(text: str) -> str:
    """The text on one line, without the control characters that a database or a terminal would choke on."""
    if text.isprintable():
        return " ".join(text.split())
    kept = (" " if unicodedata.category(letter) in {"Cc", "Cs"} else letter for letter in text)
    return " ".join("".join(kept).split())


def one_keyboard(text: str) -> str:
    """With Persian ی and ک for their Arabic twins, and with the digits 0 to 9."""
    return text.translate(_LETTERS).translate(_DIGITS)


def plain_number(text: str) -> str:
    """With the digits 0 to 9 and a decimal point, and without the invisible marks that set its direction."""
    shown = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    return shown.translate(_DIGITS).translate(_SIGNS)


@lru_cache(maxsize=16384)
def fold(text: str) -> str:
    """The text without what matching ignores: letter case, spacing, hyphens, е/ё and the keyboard."""
    letters = one_keyboard(unicodedata.normalize("NFKC", text).casefold().replace("ё", "е"))
    return "".join(
        letter
        for letter in letters
        if not (letter.isspace() or letter == _MINUS or unicodedata.category(letter) in _IGNORED_CATEGORIES)
    )


def find(typed: str, known: Iterable[str]) -> str | None:
    """The known spelling that the typed text stands for, if there is one."""
    wanted = fold(typed)
    return next((spelling for spelling in known if fold(spelling) == wanted), None)


def texts_in(value: object) -> Iterator[str]:
    """Every text among the values of plain data."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from texts_in(inner)
