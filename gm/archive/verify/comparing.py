"""Where two pieces of plain data differ."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from gm.archive.errors import Place, fault


class _Absent:
    def __repr__(self) -> str:
        return "ABSENT"


#: Stands for the value on the side that has no such field or entry.
ABSENT = _Absent()

_spelled = json.JSONEncoder(sort_keys=True).encode


class Difference(NamedTuple):
    place: Place
    old: Any
    new: Any


def differences(old: Any, new: Any, place: Place = ()) -> Iterator[Difference]:
    """A tuple equals a list, as in JSON, and `true` does not equal 1."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from differences(old.get(key, ABSENT), new.get(key, ABSENT), (*place, key))
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple):
        yield from _in_lists(list(old), list(new), place)
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        yield Difference(place, old, new)


def _in_lists(old: list[Any], new: list[Any], place: Place) -> Iterator[Difference]:
    if len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, (*place, index))
        return
    # Whatever follows an entry that was dropped or added is out of step, so only that one is named.
    pairs = enumerate(zip([*old, ABSENT], [*new, ABSENT], strict=False))
    index, (left, right) = next((index, pair) for index, pair in pairs if any(differences(*pair)))
    yield Difference((*place, index), left, right)


def edits(old: Any, new: Any, place: Place = ()) -> Iterator[Difference]:
    """The differences as a person would tell them: a list loses and gains whole entries."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from edits(old.get(key, ABSENT), new.get(key, ABSENT), (*place, key))
    elif isinstance(old, list) and isinstance(new, list):
        moved = [Difference(place, each, ABSENT) for each in _without(old, new)]
        moved += [Difference(place, ABSENT, each) for each in _without(new, old)]
        yield from moved or ([] if old == new else [Difference(place, old, new)])
    elif old != new:
        yield Difference(place, old, new)


def _without(entries: list[Any], others: list[Any]) -> list[Any]:
    spare, left = Counter(map(_spelled, others)), []
    for each in entries:
        spare[spelled := _spelled(each)] -= 1
        if spare[spelled] < 0:
            left.append(each)
    return left


def require_same(code: str, recorded: Any, derived: Any, *place: str | int) -> None:
    for found in differences(recorded, derived, place):
        raise fault(code, *found.place, recorded=found.old, derived=found.new)
