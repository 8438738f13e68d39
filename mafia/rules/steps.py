"""Which step a game is at."""

from mafia.rules.bazpors import steps as bazpors
from mafia.rules.play import Play
from mafia.rules.roles import BAZPORS, SPORT, Variant
from mafia.rules.sport import steps as sport
from mafia.rules.state import State
from mafia.rules.step import Step

STEPS: dict[Variant, dict[str, Step]] = {SPORT: sport.STEPS, BAZPORS: bazpors.STEPS}


def step_of(state: State) -> Step:
    """The current step. There is none before the deal."""
    return STEPS[state.variant][state.step]


def actors(state: State) -> list[int]:
    return step_of(state).actors(state) if state.players and not state.winner else []


def skip_empty_steps(play: Play) -> None:
    """Moves past every step in which there is nothing to do."""
    before = None
    while not play.state.winner and play.state.step != before:
        before = play.state.step
        step_of(play.state).skip(play)
