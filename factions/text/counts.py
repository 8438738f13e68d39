"""Numbers: those that count people of a class, and those that only number lines."""

from collections.abc import Iterator
from dataclasses import replace

from factions.text.nearby import at, beside, ends_part, is_class, part_end
from factions.text.tokens import STOPS, Token


def numbering(tokens: list[Token]) -> Iterator[Token]:
    """Lines that start with a bare 1, 2, 3 are numbered, unless each number can be a count."""
    places = [
        place
        for place, each in enumerate(tokens)
        if each.kind == "number" and at(tokens, place - 1).kind in STOPS
    ]
    in_turn = [tokens[place].count for place in places] == list(range(1, len(places) + 1))
    counts = all(
        at(tokens, place + 1).kind == "class" and not _counting_after(tokens, place + 2) for place in places
    )
    for place in places if in_turn and not counts else ():
        tokens[place].kind, tokens[place].count = "filler", None
    return iter(tokens)


def counted_classes(tokens: list[Token]) -> Iterator[Token]:
    """A class takes the count before it or after it: "all three fighters", "бойцы (3)", "fighter x2"."""
    done: list[Token] = []
    place = 0
    while place < len(tokens):
        token, place = tokens[place], place + 1
        if token.kind == "classes":
            token.kind, token.plural = "class", True
        if token.kind == "class":
            before = _counting_before(done)
            after = [] if any(each.count for each in before) else _counting_after(tokens, place)
            del done[len(done) - len(before) :]
            place += len(after)
            whole = [*before, token, *after]
            token.start, token.end = whole[0].start, whole[-1].end
            token.count = max((each.count or 0 for each in whole), default=0) or None
            token.plural |= any(each.kind == "people" for each in whole) or at(done, len(done) - 1).is_(
                "mark", "each"
            )
        done.append(token)
    return iter(done)


def _counting_before(done: list[Token]) -> list[Token]:
    taken = 0
    for distance, token in enumerate(reversed(done[-5:]), 1):
        if token.kind in ("count", "people") or (token.kind == "number" and not taken):
            taken = distance
        elif token.kind != "filler":
            break
    return done[len(done) - taken :]


def _counting_after(tokens: list[Token], place: int) -> list[Token]:
    if at(tokens, place).is_("count", "times") and at(tokens, place + 1).kind != "class":
        return [tokens[place]]
    for length in (1, 2):
        sign, number, after = (
            at(tokens, place),
            at(tokens, place + length - 1),
            beside(tokens, place + length - 1, 1),
        )
        if number.kind == "number" and after.kind == "dash" and sign.kind in ("number", "comma", "dash"):
            return tokens[place : place + length]
    inside = tokens[place + 1 : part_end(tokens[: place + 5], place + 1)]
    counts = all(each.kind in ("count", "number", "people", "filler") for each in inside)
    closed = at(tokens, place + len(inside) + 1).kind == "close"
    return (
        tokens[place : place + len(inside) + 2]
        if at(tokens, place).kind == "open" and counts and closed
        else []
    )


def counts_alone(tokens: list[Token]) -> Iterator[Token]:
    """In "two fighters attack, the third guards", the third is a fighter."""
    last, acted = None, False
    for place, token in enumerate(tokens):
        before, after = (
            beside(tokens, place, -1),
            beside(tokens, place, 1, ("filler", "count", "mark", "link")),
        )
        opens = (
            ends_part(before)
            or before.is_("link", "and")
            or (token.meaning == "0" and before.kind in ("cue", "thing"))
        )
        if is_class(token) and not before.is_("cue", "recruit"):
            last, acted = token, False
        elif token.kind in ("count", "number") and last and acted and opens and after.kind in ("cue", "dash"):
            follower = at(tokens, place + 1)
            if token.kind == "count" or before.kind == "comma":
                token.kind, token.meaning, token.count = "who", last.meaning, token.count or follower.count
        elif token.is_("who", "all") and (after.kind == "who" or after.is_("cue", "captives")):
            token.kind = "filler"
        elif token.is_("who", "person"):
            last = last if before.kind == "cue" else None
        acted |= token.kind == "cue"
        yield token


def namesakes(tokens: list[Token]) -> Iterator[Token]:
    """ "Both Sals" are the two whom "Sal" fits."""
    for place, token in enumerate(tokens):
        before, after = at(tokens, place - 1), at(tokens, place + 1)
        if token.is_("who", "person") and before.kind == "count" and before.count == len(token.named) > 1:
            yield from (replace(token, named=[each], oblique=False) for each in token.named)
        elif token.kind != "count" or not (
            after.is_("cue", "captives") or len(after.named) == token.count != 1
        ):
            yield token
