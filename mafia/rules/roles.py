"""The names under which games, teams, roles and exits are stored, and the line-ups (S1, B1)."""

from typing import Final, Literal, get_args

Variant = Literal["sport-mafia", "bazpors"]
SPORT: Final = "sport-mafia"
BAZPORS: Final = "bazpors"

Team = Literal["town", "mafia"]
Role = Literal[
    "citizen",
    "sheriff",
    "mafia",
    "don",
    "godfather",
    "nato",
    "shayad",
    "detective",
    "doctor",
    "bazpors",
    "mohaghegh",
    "rooyintan",
    "sniper",
]

#: Why a player left.
Cause = Literal["vote", "special_vote", "shot", "guess", "trade", "sniper", "misfire", "link", "disqualified"]

_MAFIA: tuple[Role, ...] = ("godfather", "nato", "shayad")
_TOWN: tuple[Role, ...] = ("detective", "doctor", "bazpors", "mohaghegh", "rooyintan")
_TEN: tuple[Role, ...] = (*_MAFIA, *_TOWN, "citizen", "citizen")
_TWELVE: tuple[Role, ...] = (*_MAFIA, "mafia", *_TOWN, "sniper", "citizen", "citizen")

#: How many blacks a table of sport Mafia has if it is not full. Such a table is a house rule.
ShortTable = Literal["by_size", "two", "three"]
FULL_TABLE = 10


def _sport(seats: int, blacks: int) -> tuple[Role, ...]:
    black: tuple[Role, ...] = ("don", "mafia", "mafia")
    citizen: tuple[Role, ...] = ("citizen",)
    return (*black[:blacks], "sheriff", *citizen * (seats - blacks - 1))


#: The usual cards, by the number of seats, the usual number first. The deal hands them out in this order.
LINE_UPS: dict[Variant, dict[int, tuple[Role, ...]]] = {
    SPORT: {10: _sport(10, 3), 9: _sport(9, 3), 8: _sport(8, 2), 7: _sport(7, 2)},
    BAZPORS: {10: _TEN, 12: _TWELVE, 13: (*_TWELVE, "citizen")},
}


SEATS = {variant: sorted(line_ups) for variant, line_ups in LINE_UPS.items()}


def is_short(variant: Variant, seats: int) -> bool:
    return variant == SPORT and seats < FULL_TABLE


def line_up(variant: Variant, seats: int, short_table: ShortTable = "by_size") -> tuple[Role, ...]:
    if is_short(variant, seats) and short_table != "by_size":
        return _sport(seats, {"two": 2, "three": 3}[short_table])
    return LINE_UPS[variant][seats]


def mixes(variant: Variant, seats: int) -> dict[tuple[Role, ...], ShortTable]:
    """Every line-up for so many seats, the usual one first, with the first setting that deals it."""
    found: dict[tuple[Role, ...], ShortTable] = {}
    for short_table in get_args(ShortTable):
        found.setdefault(line_up(variant, seats, short_table), short_table)
    return found
