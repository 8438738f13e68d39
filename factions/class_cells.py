"""The cells of a class table that hold words (13.2). An empty one gives no value, so that a default holds."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from dice import SIDES
from factions.class_words import COLUMN_WORDS, KIND_WORDS, NONE, QUANTITY_WORDS, TRAIT_WORDS, class_named
from factions.limits import MAX_DICE
from factions.rules.classes import ANY, KINDS, TRAITS, Class
from gm.contract.matching import fold, plain_number
from gm.files.reading import _
from gm.files.rows import Row, shown, whole_number

WORDED = ("kinds", "recruits", "defence", "traits")

_BETWEEN_WORDS = re.compile(r"[\s,;/+،؛]+")
_BETWEEN_RECRUITS = re.compile(r"[,;\n،؛]")
#: As in "bandit 6", "bandit: 6+", "bandit (6+)" or "бандит на 6+".
_FACE = re.compile(r"(?:\s(?:on|на))?[\s:=(]{0,3}(?<![0-9])([0-9]{1,9}) ?\+?\)?\.?$")
_ANDS = frozenset(map(fold, ("and", "or", "и", "или", "و")))
_LONGEST = 2000


def read_cell(row: Row, column: str, cell: str, classes: Collection[Class]) -> Any:
    """The value of a cell that is filled, or BadFile."""
    if len(cell) > _LONGEST:
        cause = _("row %(row)s: %(terms)s is longer than %(limit)s characters")
        raise row.fault(cause, terms=column, limit=_LONGEST)
    if column == "defence":
        as_force = COLUMN_WORDS.get(fold(cell)) == "force"
        return None if as_force else whole_number(row, column, cell, 0, MAX_DICE)
    if column == "recruits":
        return {} if _is_none(cell) else _recruits(row, cell, classes)
    if column == "kinds":
        return KINDS if _quantity(cell) == ANY else _some_of(row, column, cell, KIND_WORDS, KINDS)
    return _some_of(row, column, cell, TRAIT_WORDS, TRAITS)


def _quantity(text: str) -> str | None:
    return QUANTITY_WORDS.get(fold(text))


def _is_none(cell: str) -> bool:
    """A dash says so too."""
    return _quantity(cell) == NONE or not fold(cell)


def _some_of(
    row: Row, column: str, cell: str, words: Mapping[str, Any], choices: Sequence[str]
) -> tuple[str, ...]:
    if _is_none(cell):
        return ()
    typed = [word for word in _BETWEEN_WORDS.split(cell) if fold(word) and fold(word) not in _ANDS]
    found = [words.get(fold(word)) for word in typed]
    if None in found or not found:
        cause = _("row %(row)s: %(terms)s has '%(cell)s', but must be any of %(choices)s, or else %(none)s")
        wrong = typed[found.index(None)] if found else cell
        raise row.fault(cause, terms=column, cell=shown(wrong), choices=", ".join(choices), none=NONE)
    return tuple(choice for choice in choices if choice in found)


def _recruits(row: Row, cell: str, classes: Collection[Class]) -> dict[Class, int]:
    """A class without a face shares the next one, as in "supporter, fighter 6"."""
    recruits: dict[Class, int] = {}
    waiting: list[str] = []
    for piece in filter(None, map(str.strip, _BETWEEN_RECRUITS.split(plain_number(cell)))):
        face = _FACE.search(piece)
        # A class's own name may end in a number.
        if face and class_named(piece, classes) and not class_named(piece[: face.start()], classes):
            face = None
        waiting.append(piece[: face.start()] if face else piece)
        if face:
            for class_ in _named(row, waiting, classes):
                if class_ in recruits:
                    cause = _("row %(row)s: %(terms)s names '%(cell)s' twice")
                    raise row.fault(cause, terms="recruits", cell=shown(class_))
                recruits[class_] = _face(row, piece, int(face[1]))
            waiting = []
    if waiting or not recruits:
        cause = _("row %(row)s: %(terms)s has no face for '%(cell)s'; write it as in 'bandit 6, gopokid 5'")
        raise row.fault(cause, terms="recruits", cell=shown(waiting[-1] if waiting else cell))
    return recruits


def _named(row: Row, names: list[str], classes: Collection[Class]) -> list[Class]:
    # A class's own name may have a comma.
    if whole := class_named(",".join(names), classes):
        return [whole]
    found = []
    for name in names:
        class_ = ANY if _quantity(name) == ANY else class_named(name, classes)
        if class_ is None:
            cause = _("row %(row)s: %(terms)s names '%(cell)s', but the table has no such class")
            raise row.fault(cause, terms="recruits", cell=shown(name))
        found.append(class_)
    return found


def _face(row: Row, piece: str, face: int) -> int:
    if not 1 <= face <= SIDES:
        cause = _("row %(row)s: %(terms)s has '%(cell)s', but a face must be from 1 to 10")
        raise row.fault(cause, terms="recruits", cell=shown(piece))
    return face
