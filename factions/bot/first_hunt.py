"""The table of the first hunt: a sect of three, and a lone robber who never strikes."""

from collections.abc import Sequence
from dataclasses import replace

from dice import Dice
from factions import bot
from factions.rules.classes import DEFAULT_TABLE
from factions.rules.founding import Founding
from factions.rules.money import Rob
from factions.rules.plan import Plan
from factions.rules.view import View
from factions.rules.world import Settings
from gm.contract.rules import Json

#: With so many dice the robber succeeds on 24 turns in 25. All else is as in the games that follow.
ROBBERS_DICE = 30
SETTINGS = Settings(
    classes={**DEFAULT_TABLE, "bandit": replace(DEFAULT_TABLE["bandit"], robbery=ROBBERS_DICE)},
    informers=False,
    turn_limit=bot.TURN_LIMIT,
)


def hunters(settings: Settings, dice: Dice) -> Founding:
    name = bot.found(settings, 1, [], dice, "sect").name
    return Founding(name=name, kind="sect", roster={"follower": 1, "analyst": 2}, carrier="follower")


def robber(settings: Settings, seat: int, others: Sequence[Json], dice: Dice) -> Founding:
    name = bot.found(settings, seat, others, dice, "mafia").name
    return Founding(name=name, kind="mafia", roster={"bandit": 1})


def plan(view: View, reports: bot.Reports, dice: Dice) -> Plan:
    able = (member for member in view.free if view.settings.classes[member.class_].robbery)
    return Plan(orders=tuple(Rob(by=(member.code,)) for member in able), receiver="")
