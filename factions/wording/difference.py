"""How a draft differs from the one before it, for the GM."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple

from django.utils.safestring import SafeString

from factions.wording.orders import WordedOrder
from factions.wording.review import steps
from factions.wording.text import Line
from gm.contract.rules import Json
from gm.wording.text import say

#: A step or a faction, an order's title, and how many with both of these came before.
Context = tuple[str, SafeString, int]


class Passage(NamedTuple):
    lines: list[Line]
    #: An order's place in its list, from 1.
    number: int = 0


_NOTHING = Passage([])


@dataclass(frozen=True)
class Difference:
    heading: str
    title: str
    gone: list[Line]
    new: list[Line]


def differences(earlier: Sequence[Json], later: Sequence[Json]) -> list[Difference]:
    """Two logs compared order by order, so that an order that only came up sooner or later is no change."""
    was, now = dict(_passages(earlier)), dict(_passages(later))
    # An order of another kind or target in the same place of its list is that order, changed.
    replaced = {(old[0], each.number): old for old, each in was.items() if each.number and old not in now}
    found = []
    for context, new in now.items():
        old = context if context in was else replaced.get((context[0], new.number), context)
        gone, lines = was.pop(old, _NOTHING).lines, new.lines
        if old != context:
            gone, lines = [Line(old[1]), *gone], [Line(context[1]), *lines]
        found.append(_compare(context, gone, lines))
    found += (_compare(context, old.lines, []) for context, old in was.items())
    return [each for each in found if each.gone or each.new]


def rolls_kept(earlier: Sequence[Json], later: Sequence[Json]) -> int:
    """How many of the later draft's rolls fell just as they had."""
    was = _rolls(earlier)
    return sum(roll in was for roll in _rolls(later))


def _rolls(log: Sequence[Json]) -> list[tuple[object, object]]:
    return [(event["data"]["key"], event["data"]["faces"]) for event in log if event["code"] == "roll"]


def _passages(log: Sequence[Json]) -> Iterator[tuple[Context, Passage]]:
    seen: Counter[tuple[str, str]] = Counter()
    for step in steps(log):
        passages = [
            ((each.faction, each.title), Passage([*_terms(each), *each.lines], each.number))
            for each in step.orders
        ]
        for like, passage in [*passages, ((step.title, SafeString()), Passage(step.lines))]:
            yield (*like, seen[like]), passage
            seen[like] += 1


def _terms(order: WordedOrder) -> list[Line]:
    return [Line(say("%(text)s", text=order.details))] if order.details else []


def _compare(context: Context, was: list[Line], now: list[Line]) -> Difference:
    difference = Difference(context[0], context[1], [], [])
    matcher = SequenceMatcher(None, list(map(_said, was)), list(map(_said, now)), autojunk=False)
    for change, start, end, new_start, new_end in matcher.get_opcodes():
        if change != "equal":
            difference.gone.extend(was[start:end])
            difference.new.extend(now[new_start:new_end])
    return difference


def _said(line: Line) -> tuple[object, ...]:
    return line.text, tuple(line.faces), line.mark, line.audience
