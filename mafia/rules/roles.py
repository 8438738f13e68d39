"""The names under which games, teams, roles and exits are stored, and the line-ups (S1, B1)."""

from typing import Final, Literal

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
_SIX: tuple[Role, ...] = ("citizen",) * 6

#: By the number of seats. The deal hands the cards out in this order.
LINE_UPS: dict[Variant, dict[int, tuple[Role, ...]]] = {
    SPORT: {10: ("don", "mafia", "mafia", "sheriff", *_SIX)},
    BAZPORS: {10: _TEN, 12: _TWELVE, 13: (*_TWELVE, "citizen")},
}


def is_line_up(variant: Variant, roles: list[Role]) -> bool:
    return any(sorted(roles) == sorted(each) for each in LINE_UPS[variant].values())
