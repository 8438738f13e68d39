"""The godfather passes for town, and lets the mafia trade one of theirs for a townsman (B3, B4)."""

from gm.contract.rules import Json
from mafia.rules.bazpors.roles.base import Ability, Action, Night, RoleRules, Roster
from mafia.rules.options import Input, One, Option, Parts


def _option(roster: Roster, seat: int) -> Option:
    return Parts({"give": One(roster.mafia), "target": One(roster.living)})


def _trade(night: Night, seat: int, trade: Json) -> str:
    night.leaving[trade["give"]] = "trade"
    if not night.roster.roles[trade["target"]].can_be_turned:
        return "failed"
    night.turned = trade["target"]
    return "turned"


TRADE = Action(
    "trade",
    _option,
    _trade,
    shape={"give": Input("seat"), "target": Input("seat", useless="allies")},
    ability=Ability("trade", uses=1),
)
ROLE = RoleRules("godfather", team="mafia", reads_as="town", mafia_action=TRADE, immune_to={"sniper", "link"})
