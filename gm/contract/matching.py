"""How typed codes and names are tidied and compared. Pure, so that rules may import it."""

import re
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
_QUOTES = str.maketrans(dict.fromkeys('"`´‘’‚‛“”„‟«»‹›′″‵ʹʺʻʼʽˈ＇＂｀ꞌ「」', "'"))
#: Outside the categories Cf and Cc: fillers, variation selectors, the blank Braille cell and the like.
_UNSEEN = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8\ufffc"
    "\U0001d159\U000e0000-\U000e0fff]"
)
#: Grave and acute accents, the dots of ё, and Persian's optional vowels and stretching.
_STRESS = re.compile("[\u0300\u0301\u064b-\u0652\u0640]|(?<=[eе])\u0308")
#: Cyrillic, Greek and other letters that look like a Latin one, as capitals or as small letters.
_TWINS = str.maketrans(
    "авеікмнорстухѕјһԁԛԝѵүӏ" "αβεζηικμνορτυχϳ" "օսɑɡıȷ",
    "abeikmhopctyxsjhdqwvyl" "abezhikmnoptyxj" "ouagij",
)  # fmt: skip
#: These look alike only in this letter case, so they make a name taken but do not make it match.
_SHAPES = str.maketrans("IІΙӀ|νυЗΓΠΦ", "lllllvu3ГПФ")


def tidy(text: str) -> str:
    """The text on one line, without the control characters that a database or a terminal would choke on."""
    if text.isprintable():
        return " ".join(text.split())
    kept = (" " if unicodedata.category(letter) in {"Cc", "Cs"} else letter for letter in text)
    return " ".join("".join(kept).split())


def _one_keyboard(text: str) -> str:
    """The text with Persian ی and ک for their Arabic twins, and with the digits 0 to 9."""
    return text.translate(_LETTERS).translate(_DIGITS)


def plain_number(text: str) -> str:
    """A number in the digits 0 to 9 with a decimal point, and without invisible marks of direction."""
    return _without_unseen(text).translate(_DIGITS).translate(_SIGNS)


def _without_unseen(text: str) -> str:
    return "".join(letter for letter in _UNSEEN.sub("", text) if unicodedata.category(letter) != "Cf")


def visible(text: str) -> bool:
    """Whether it shows a letter, a digit or a sign, as a new name must."""
    return any(unicodedata.category(letter)[0] in "LNPS" for letter in _without_unseen(key_fold(text)))


@lru_cache(maxsize=16384)
def key_fold(text: str) -> str:
    """A text as it keys dice and is sorted: without letter case, spacing, hyphens, е/ё or keyboard.

    Never change it: the dice of every stored game depend on it. What matches is up to `fold`.
    """
    letters = _one_keyboard(unicodedata.normalize("NFKC", text).casefold().replace("ё", "е"))
    return "".join(
        letter
        for letter in letters
        if not (letter.isspace() or letter == _MINUS or unicodedata.category(letter) in _IGNORED_CATEGORIES)
    )


def as_seen(text: str) -> str:
    """One spelling for all that look the same or differ in letter case or stress. Spaces and hyphens stay.

    Accounts and notes are stored under it, so a change needs a data migration.
    """
    shown = unicodedata.normalize("NFKC", _without_unseen(text).translate(_QUOTES)).casefold()
    unstressed = _STRESS.sub("", unicodedata.normalize("NFD", shown))
    return _one_keyboard(unicodedata.normalize("NFC", unstressed.translate(_TWINS)))


@lru_cache(maxsize=16384)
def fold(text: str) -> str:
    """The text without what matching ignores (rule 2.2). One that is nothing else keeps it."""
    letters = key_fold(as_seen(text))
    return letters.strip("'.。") or letters or key_fold(text)


def find(typed: str, known: Iterable[str]) -> str | None:
    """The known spelling that the typed text stands for, if there is one; of several, the nearest."""
    wanted = fold(typed)
    found = [spelling for spelling in known if fold(spelling) == wanted]
    return max(found, key=lambda each: (each == typed, key_fold(each) == key_fold(typed)), default=None)


def look_alike(name: str, taken: Iterable[str]) -> str | None:
    """One of the taken names that a reader could mistake for this one."""
    folded, looks = fold(name), shape(name)
    return next((each for each in taken if fold(each) == folded or shape(each) == looks), None)


@lru_cache(maxsize=16384)
def shape(text: str) -> str:
    """The same for texts that look alike, even if they do not match."""
    return fold(text.translate(_SHAPES))


def texts_in(value: object) -> Iterator[str]:
    """Every text among the values of plain data."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from texts_in(inner)
