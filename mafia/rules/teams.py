"""Which team each role of either game plays for."""

from mafia.rules.bazpors.roles import ROLES
from mafia.rules.roles import Role, Team

_SPORT: dict[Role, Team] = {"citizen": "town", "sheriff": "town", "mafia": "mafia", "don": "mafia"}
_TEAMS = _SPORT | {name: role.team for name, role in ROLES.items()}


def team_of(role: Role) -> Team:
    return _TEAMS[role]
