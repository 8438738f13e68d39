"""Cutting a message into clauses, of one order each. Punctuation only makes a cut likelier."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from factions.text.names import Names
from factions.text.nearby import at, beside
from factions.text.parsed import Parse
from factions.text.parsing import parse
from factions.text.senses import AIMS
from factions.text.tokens import STOPS, Token

#: Over how many possible cuts a clause may run. A long message gets fewer, which bounds the work.
_WIDEST, _NARROWEST, _EFFORT = 16, 2, 5000
#: In a list of people, a cut is tried only this near to either end.
_LIST_ENDS = 3
_SIGNS = {"comma", "link", *STOPS}


class _Best(NamedTuple):
    """The cheapest way to read all before some cut."""

    cost: float
    last: Parse | None
    earlier: "_Best | None"
    #: The latest clause that has an order.
    order: Parse | None


def clauses(tokens: list[Token], names: Names) -> list[Parse]:
    cuts = [(0, 0.0), *_cuts(tokens), (len(tokens), 0.0)]
    places = [place for place, _cost in cuts]
    width = max(_NARROWEST, min(_WIDEST, _EFFORT // len(cuts)))
    best = [_Best(0, None, None, None)]
    sentence = 0
    for number, (end, cost) in enumerate(cuts[1:], 1):
        whole = end == len(tokens) or tokens[end - 1].kind in STOPS
        # A whole sentence is always tried, however many people it lists.
        starts = {*range(max(0, number - width), number), *([sentence] if whole else [])}
        ways = (_extended(best[start], tokens[places[start] : end], names, cost) for start in sorted(starts))
        best.append(min(ways, key=lambda way: way.cost))
        sentence = number if whole else sentence
    return list(_read_back(best[-1]))[::-1]


def _extended(best: _Best, tokens: list[Token], names: Names, cut: float) -> _Best:
    parsed = parse(tokens, names, best.order)
    cost = best.cost + parsed.cost + cut + _ragged(parsed, best.last)
    return _Best(cost, parsed, best, parsed if parsed.sense else best.order)


def _ragged(parsed: Parse, before: Parse | None) -> float:
    """A clause that runs over a full stop or a line's end should take both sentences or lines whole."""
    tokens = parsed.clause.tokens
    ends = [_signs_after(each.clause.tokens) for each in (parsed, before) if each]
    listing = tokens[-1].is_("link", "and") or (tokens[-1].is_("comma", "") and parsed.clause.commas > 0)
    splits_a_group = listing and len(tokens) > 1 and tokens[-2] in parsed.doers
    follows_a_list = (
        before
        and before.do == parsed.do
        and before.clause.tokens[-1].is_("comma", "")
        and tokens[0].kind == "who"
    )
    splits_a_group |= bool(
        before and follows_a_list and parsed.do not in AIMS and before.clause.tokens[-2:][0] in before.doers
    )
    by_lines = parsed.clause.lines and any("line" not in signs for signs in ends)
    by_stops = parsed.clause.stops and any(not signs & STOPS for signs in ends)
    return 4 * splits_a_group + 3 * (bool(by_lines) + bool(by_stops))


def _signs_after(tokens: Sequence[Token]) -> set[str]:
    return {token.kind for token in takewhile(lambda token: token.kind in _SIGNS, reversed(tokens))}


def _read_back(best: _Best | None) -> Iterator[Parse]:
    while best and best.last:
        yield best.last
        best = best.earlier


def _cuts(tokens: list[Token]) -> Iterator[tuple[int, float]]:
    """The places where a clause may start, and what starting there costs."""
    unlisted = [
        -1,
        *(
            place
            for place, each in enumerate(tokens)
            if each.kind not in ("who", *_SIGNS) or each.kind in STOPS
        ),
        len(tokens),
    ]
    gap: list[Token] = []
    for place, token in enumerate(tokens):
        if token.kind in _SIGNS:
            gap.append(token)
            continue
        after = bisect_left(unlisted, place)
        inside_list = min(place - unlisted[after - 1], unlisted[after] - place) > 2 * _LIST_ENDS
        cost = _cost(tokens, place, {each.kind if each.kind != "link" else each.meaning for each in gap})
        if place > len(gap) and cost is not None and not inside_list:
            yield place, cost
        gap.clear()


def _cost(tokens: list[Token], place: int, gap: set[str]) -> float | None:
    token, before = tokens[place], at(tokens, place - 1)
    if gap & STOPS:
        # Of two readings that are as good, the one that keeps sentences apart.
        return -0.01
    if "comma" in gap:
        return 0
    if "and" in gap:
        # In "guards Doc and Brick, Razor robs" the comma parts the orders, and not the "and".
        return 6 if token.kind == "who" and at(tokens, place + 1).kind == "comma" else 0.5
    if gap or before.kind == "open" or token.kind not in ("who", "cue", "thing", "open"):
        return None
    if before.kind == "dash":
        return 4 if token.kind == "who" else None
    if token.kind == "open":
        return 1
    if beside(tokens, place, -1).is_("mark", "not", "to", "from", "agent", "except"):
        return None
    return 1.5 if token.kind == "who" else 2
