"""The shayad picks a seat. If it is the detective, every seat reads as town that night (B4)."""

from mafia.rules.bazpors.roles.base import Action, Night, RoleRules, any_living
from mafia.rules.options import Input


def _blind(night: Night, target: int) -> None:
    if night.roster.roles[target].name == "detective":
        night.blinded.add(target)


def _result(night: Night, seat: int, target: int) -> str:
    return "blinded" if target in night.blinded else "no_effect"


PICK = Action("shayad", any_living, _result, shape=Input("seat", useless="allies"), prepare=_blind)
ROLE = RoleRules("shayad", team="mafia", reads_as="mafia", action=PICK)
