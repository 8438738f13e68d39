"""A turn's deadline."""

from datetime import timedelta

from gm.models import Game, Turn


def set_for(game: Game, turn: Turn) -> None:
    """Give a turn that opens at `turn.opened_at` its full time. The caller saves it."""
    length = turn.phase.length
    hours = game.turn_hours * length if game.turn_hours and length else None
    turn.deadline = turn.opened_at + timedelta(hours=hours) if hours else None
