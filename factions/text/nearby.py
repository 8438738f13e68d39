"""Looking at a token's neighbours."""

from collections.abc import Container

from factions.text.tokens import STOPS, Token

_NOTHING = Token("stop", 0, 0)


def at(tokens: list[Token], place: int) -> Token:
    return tokens[place] if 0 <= place < len(tokens) else _NOTHING


def beside(tokens: list[Token], place: int, step: int, over: Container[str] = ("filler",)) -> Token:
    """The nearest token on one side, a few of those kinds aside."""
    near = (at(tokens, place + step * distance) for distance in range(1, 7))
    return next((token for token in near if token.kind not in over), _NOTHING)


def ends_part(token: Token) -> bool:
    return token.kind in STOPS or token.kind == "comma"


def part_end(tokens: list[Token], place: int) -> int:
    while not (ends_part(at(tokens, place)) or tokens[place].kind == "close"):
        place += 1
    return place


def is_class(token: Token) -> bool:
    return token.kind == "who" and token.meaning not in ("person", "rest", "all")
