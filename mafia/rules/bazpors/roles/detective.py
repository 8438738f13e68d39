"""The detective learns whether a seat reads as mafia (B4)."""

from mafia.rules.bazpors.roles.base import Action, Night, RoleRules, any_living
from mafia.rules.options import Input


def _finds_mafia(night: Night, seat: int, target: int) -> bool:
    return night.roster.roles[target].reads_as == "mafia" and seat not in night.blinded


def _result(night: Night, seat: int, target: int) -> str:
    return "mafia" if _finds_mafia(night, seat, target) else "town"


CHECK = Action("detective", any_living, _result, shape=Input("seat", useless="himself"), finds=_finds_mafia)
ROLE = RoleRules("detective", team="town", reads_as="town", action=CHECK)
