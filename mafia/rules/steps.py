"""Which step a table is at."""

from mafia.rules.bazpors import steps as bazpors
from mafia.rules.play import Play
from mafia.rules.roles import BAZPORS, SPORT, Variant
from mafia.rules.sport import steps as sport
from mafia.rules.state import Table
from mafia.rules.step import Step

STEPS: dict[Variant, dict[str, Step]] = {SPORT: sport.STEPS, BAZPORS: bazpors.STEPS}


def step_of(table: Table) -> Step:
    """Only after the deal."""
    return STEPS[table.variant][table.step]


def actors(table: Table) -> list[int]:
    return step_of(table).actors(table) if table.players and not table.winner else []


def settle(play: Play) -> None:
    """Past every step in which there is nothing to do."""
    before = None
    while not play.table.winner and play.table.step != before:
        before = play.table.step
        step_of(play.table).skip(play)
