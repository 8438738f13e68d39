"""The sniper has one bullet, and dies past saving if he aims at a townsman (B5)."""

from mafia.rules.bazpors.roles.base import Ability, Action, Night, RoleRules, any_living
from mafia.rules.options import Input


def _shoot(night: Night, seat: int, target: int) -> str:
    if night.roster.roles[target].team == "town":
        night.leaving.setdefault(seat, "misfire")
        return "misfire"
    return night.attack(target, "sniper")


SHOT = Action(
    "sniper", any_living, _shoot, shape=Input("seat", useless="himself"), ability=Ability("sniper", uses=1)
)
ROLE = RoleRules("sniper", team="town", reads_as="town", action=SHOT)
