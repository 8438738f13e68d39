"""Small words and signs whose meaning depends on their neighbours."""

from collections.abc import Iterator

from factions.text.nearby import at, beside, ends_part, part_end
from factions.text.senses import NOUNS
from factions.text.tokens import Token


def conjunctions(tokens: list[Token]) -> Iterator[Token]:
    for place, token in enumerate(tokens):
        if token.is_("link", "comma"):
            token.kind, token.meaning = "comma", "word"
        elif token.is_("mark", "he") and at(tokens, place + 1).kind == "dash":
            token.meaning = "agent"
        elif token.is_("mark", "keep"):
            token.kind, token.meaning = (
                ("mark", "standing") if at(tokens, place + 1).kind == "cue" else ("filler", "")
            )
        elif (
            token.is_("mark", "rather")
            and ends_part(at(tokens, place - 1))
            and ends_part(at(tokens, place + 1))
        ):
            token.meaning = "undo"
        # So that a clause which ends a sentence ends in its stop.
        if not (
            token.kind in ("comma", "link") and at(tokens, place - 1).kind in ("stop", "line", "question")
        ):
            yield token


def concessions(tokens: list[Token]) -> Iterator[Token]:
    """One mark for all of "even if one is killed, the others go on", and of "instead of robbing"."""
    place = 0
    while place < len(tokens):
        token, place = tokens[place], place + 1
        if token.is_("mark", "even_if"):
            place = part_end(tokens, place)
            sequel = (
                tokens[place + 1 : part_end(tokens, place + 1)] if at(tokens, place).kind == "comma" else []
            )
            if all(_only_goes_on(each) for each in sequel) and sequel:
                place += len(sequel) + 1
            token.meaning, token.end = "despite", tokens[place - 1].end
        elif token.is_("mark", "instead_of"):
            token.meaning = "rather" if at(tokens, place).kind == "cue" else "undo"
            place += token.meaning == "rather"
            while at(tokens, place).is_("cue", *NOUNS):
                place += 1
        yield token


def _only_goes_on(token: Token) -> bool:
    return (
        token.kind in ("filler", "word", "count", "people")
        or token.is_("cue", "seek")
        or token.is_("mark", "despite")
    )


def list_signs(tokens: list[Token]) -> Iterator[Token]:
    """A slash parts cells and a semicolon sentences, but before a line's action both list people."""
    acted = False
    for place, token in enumerate(tokens):
        acted = token.kind == "cue" or (acted and token.kind not in ("line", "stop"))
        if token.kind in ("slash", "semicolon"):
            if not acted and {at(tokens, place - 1).kind, at(tokens, place + 1).kind} <= {"named", "class"}:
                token.kind, token.meaning = "link", "and"
            else:
                token.kind = "dash" if token.kind == "slash" else "stop"
        yield token


def negations(tokens: list[Token]) -> Iterator[Token]:
    """A "not" before an unknown word may have nothing to do with the order, and only casts doubt on it."""
    for place, token in enumerate(tokens):
        if token.is_("mark", "not") and beside(tokens, place, 1).kind == "word":
            ahead = tokens[place : part_end(tokens[: place + 12], place)]
            token.kind, token.meaning = (
                ("mark", "hedge") if any(each.kind == "cue" for each in ahead) else ("word", "")
            )
        yield token
