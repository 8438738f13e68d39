"""Nato lets the mafia guess a townsman's role. Nothing saves him from a right guess (B3)."""

from collections.abc import Iterable

from gm.contract.rules import Json
from mafia.rules.bazpors.roles.base import Ability, Action, Night, RoleRules, Roster
from mafia.rules.options import Input, One, Option, Parts
from mafia.rules.roles import Role


def guessable(roles: Iterable[RoleRules]) -> tuple[Role, ...]:
    return tuple(role.name for role in roles if role.team == "town" and role.name != "citizen")


def _option(roster: Roster, seat: int) -> Option:
    return Parts({"seat": One(roster.living), "role": One(guessable(roster.all_roles))})


def _guess(night: Night, seat: int, guess: Json) -> str:
    if night.roster.roles[guess["seat"]].name != guess["role"]:
        return "wrong"
    night.leaving[guess["seat"]] = "guess"
    return "right"


GUESS = Action(
    "guess",
    _option,
    _guess,
    shape={"seat": Input("seat", useless="allies"), "role": Input("role", useless="absent_roles")},
    ability=Ability("guess", uses=1),
)
ROLE = RoleRules("nato", team="mafia", reads_as="mafia", mafia_action=GUESS)
