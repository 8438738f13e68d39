"""Codes that the faction has never heard of. Any may be typed, since players trade them."""

from collections.abc import Iterator

from factions.text import vocabulary
from factions.text.lexing import words_of
from factions.text.nearby import at
from factions.text.tokens import STOPS, Token


def strangers(tokens: list[Token], text: str) -> Iterator[Token]:
    """A run of capitals that is not one known code. It is near those of which it has a part."""
    place = 0
    while place < len(tokens):
        token, run = tokens[place], _capitals(tokens, place, text)
        if token.kind in ("literal", "quoted"):
            token.kind, token.weak = "stranger", bool(token.named)
        elif run:
            shown = text[token.start : run[-1].end]
            near = [each for part in run for each in part.named]
            sure = not near and len(run) > 1 and _as_spelled(shown, at(tokens, place - 1))
            token = Token("stranger", token.start, run[-1].end, shown, near, weak=not sure, capital=True)
        yield token
        place += len(run) or 1


def _capitals(tokens: list[Token], start: int, text: str) -> list[Token]:
    run: list[Token] = []
    for token in tokens[start : start + 3]:
        unknown = token.kind == "word" and len(token.meaning) > 1 and text[token.start : token.end].istitle()
        part = token.kind == "named" and ((token.capital and token.partial) or not run)
        if not (unknown or part) or (run and run[-1].kind == "named" and not run[-1].weak):
            break
        run.append(token)
    if run and _has_a_number(run, at(tokens, start + len(run)), at(tokens, start + len(run) + 1), text):
        return tokens[start : start + len(run) + 1]
    # At the start of a sentence a capital says nothing.
    if run and run[0].kind == "word" and at(tokens, start - 1).kind in STOPS:
        return run if len(run) > 1 and run[1].kind == "word" else []
    return run if run and run[0].capital and (len(run) > 1 or run[0].kind == "word") else []


def _has_a_number(run: list[Token], number: Token, after: Token, text: str) -> bool:
    """Whether a number ends those words, and neither counts what follows nor numbers a list."""
    digits, known = text[number.start : number.end], [each for token in run for each in token.named]
    if not digits.isdecimal() or text[run[-1].end : number.start] != " " or text[run[-1].end - 1].isdecimal():
        return False
    if after.kind in ("class", "classes") or not (
        run[0].capital or any(each.text[-1].isdecimal() for each in known)
    ):
        return False
    lists = after.kind in ("word", "named") or (after.kind == "stop" and text.startswith(")", number.end))
    return len(digits) > 1 or (bool(known) and not lists)


def _as_spelled(shown: str, before: Token) -> bool:
    """Whether an unknown code cannot have been inflected, which nobody could undo."""
    first = words_of(shown)[0]
    return (
        first.isascii()
        or before.kind in ("dash", "open")
        or first[-2:] in vocabulary.listed("adjective_endings")
    )
