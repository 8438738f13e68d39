"""Plain mafia, and the shot that the mafia have whichever of them lives (B3)."""

from mafia.rules.bazpors.roles.base import Action, Night, RoleRules, any_living


def _shoot(night: Night, seat: int, target: int) -> str:
    return night.attack(target, "shot")


SHOT = Action("shot", any_living, _shoot)
ROLE = RoleRules("mafia", team="mafia", reads_as="mafia")
