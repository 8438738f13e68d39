"""Arrows and commas, which differ in a language that is written right to left."""

import unicodedata
from collections.abc import Iterable

from django.utils.translation import get_language_bidi


def onward() -> str:
    return "←" if get_language_bidi() else "→"


def back() -> str:
    return "→" if get_language_bidi() else "←"


def arrow(start: object, end: object, space: str = " ") -> str:
    """Plain text that points from one to the other, in whichever script they are written."""
    # Between two texts of the other direction the arrow would follow theirs, and so point backwards.
    if get_language_bidi():
        mark = "\N{RIGHT-TO-LEFT MARK}"
    else:
        foreign = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in f"{start}{end}")
        mark = "\N{LEFT-TO-RIGHT MARK}" if foreign else ""
    return f"{start}{space}{mark}{onward()}{mark}{space}{end}"


def left_to_right(text: str) -> str:
    """Plain text that keeps its order in a sentence of either direction, as a row of dice must."""
    return f"\N{LEFT-TO-RIGHT ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}" if get_language_bidi() else text


def comma() -> str:
    return "، " if get_language_bidi() else ", "


def semicolon() -> str:
    return "؛ " if get_language_bidi() else "; "


def listed(items: Iterable[object]) -> str:
    return comma().join(map(str, items))
