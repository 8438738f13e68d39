"""A Mafia game has no rows of its own: its state is small, and is the last published turn's snapshot."""

from gm.models import Draft, Game
from gm.registry import kind_of
from mafia.rules.state import State


def load(game: Game) -> State:
    # No later than the caller's game, so that the state fits the turn that the caller has read.
    record = Draft.objects.published(game).filter(turn__number__lt=game.turns_published)
    if snapshot := record.values_list("snapshot", flat=True).last():
        return State.model_validate(snapshot)
    opening: State = kind_of(game).rules.opening(game.settings, game.language)
    return opening
