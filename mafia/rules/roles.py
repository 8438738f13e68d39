"""Roles, teams and line-ups (S1, B1)."""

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

#: The roles that nato may name (B3).
GUESSABLE: tuple[Role, ...] = ("detective", "doctor", "bazpors", "mohaghegh", "rooyintan", "sniper")

#: Whose action a key of a submission is, where it is not named after him.
OWNERS: dict[str, Role] = {"link": "mohaghegh", "suspects": "bazpors", "proceed": "bazpors"}

_TEN: tuple[Role, ...] = ("godfather", "nato", "shayad", *GUESSABLE[:5], "citizen", "citizen")
_TWELVE: tuple[Role, ...] = (*_TEN[:3], "mafia", *GUESSABLE, "citizen", "citizen")
_SIX: tuple[Role, ...] = ("citizen",) * 6

#: By the number of seats. The deal hands the cards out in this order.
LINE_UPS: dict[Variant, dict[int, tuple[Role, ...]]] = {
    SPORT: {10: ("don", "mafia", "mafia", "sheriff", *_SIX)},
    BAZPORS: {10: _TEN, 12: _TWELVE, 13: (*_TWELVE, "citizen")},
}


def team_of(role: Role) -> Team:
    return "mafia" if role in ("mafia", "don", "godfather", "nato", "shayad") else "town"


def is_line_up(variant: Variant, roles: list[Role]) -> bool:
    return any(sorted(roles) == sorted(each) for each in LINE_UPS[variant].values())
