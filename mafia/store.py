"""A Mafia game has no rows of its own: its state is small, and is the last published turn's snapshot."""

from gm.models import Draft, Game
from gm.registry import kind_of
from mafia.rules.state import State


def load(game: Game) -> State:
    if snapshot := Draft.objects.last_snapshot(game):
        return State.model_validate(snapshot)
    opening: State = kind_of(game).rules.opening(game.settings, game.language)
    return opening
