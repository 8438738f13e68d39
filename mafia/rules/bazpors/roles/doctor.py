"""The doctor saves one seat a night, and himself at most twice a game (B6)."""

from mafia.rules.bazpors.roles.base import Ability, Action, Night, RoleRules, Roster
from mafia.rules.options import One, Option

_SELF_SAVE = Ability("self_save", uses=2, only_on_himself=True)


def _option(roster: Roster, seat: int) -> Option:
    return One(roster.living if roster.uses_left[_SELF_SAVE.name] else roster.others(seat))


def _save(night: Night, target: int) -> None:
    night.saved.add(target)


def _result(night: Night, seat: int, target: int) -> str:
    return "done"


SAVE = Action("doctor", _option, _result, ability=_SELF_SAVE, prepare=_save)
ROLE = RoleRules("doctor", team="town", reads_as="town", action=SAVE)
