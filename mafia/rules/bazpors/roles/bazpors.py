"""The bazpors summons two suspects once a game (B8). The next morning's steps are in `interrogation`."""

from mafia.rules.bazpors.roles.base import Ability, Action, Night, RoleRules, Roster
from mafia.rules.options import Input, Option, Several


def _option(roster: Roster, seat: int) -> Option:
    return Several(roster.others(seat), 2)


def _summon(night: Night, seat: int, suspects: list[int]) -> str:
    night.suspects = suspects
    return "done"


INTERROGATION = Ability("suspects", uses=1)
SUMMONS = Action("suspects", _option, _summon, shape=Input("seats"), ability=INTERROGATION)
ROLE = RoleRules("bazpors", team="town", reads_as="town", action=SUMMONS)
