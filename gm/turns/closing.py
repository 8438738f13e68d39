"""Closing a turn, which freezes its orders and sends it to be resolved."""

from django.utils import timezone

from gm.games import bots, log
from gm.models import Game, Turn, User
from gm.runtime.queue import wake
from gm.turns.locking import locked, not_started


def close(turn: Turn) -> None:
    """Call it under the game's lock. A turn that was closed before is resolved anew, with the same dice."""
    freeze(turn)
    wake(turn.pk)


def freeze(turn: Turn) -> None:
    """Close a turn without queueing it, for a caller that resolves it itself."""
    if turn.bots_due:
        bots.play(turn.game, turn)
        turn.bots_due = False
    if turn.salts is None:
        sent = turn.latest_submissions()
        turn.salts = {str(seat): submission.salt for seat, submission in sent.items() if submission.salt}
        turn.closed_at = timezone.now()
    turn.status = Turn.Status.CLOSED
    turn.end_lease()
    turn.save()


def close_if_ready(game: Game, turn: Turn) -> None:
    """Call it under the game's lock, for an open turn."""
    if not game.closes_when_ready:
        return
    if not (game.mode.has_gm or turn.number):
        bots.play(game, turn)
    ready = {seat for seat, submission in turn.latest_submissions().items() if submission.ready}
    awaited = turn.awaited()
    # Bots alone would race through a game that has a GM to wait for.
    if (awaited or not game.mode.has_gm) and ready.issuperset(awaited):
        close(turn)


def close_now(game: Game, number: int, by: User) -> None:
    with locked(game.pk) as game:
        if not number and game.in_lobby:
            raise not_started()
        for turn in game.turns.filter(number=number, status=Turn.Status.OPEN):
            log.record(game, by, "closed")
            close(turn)


def retry(game: Game, number: int, by: User) -> None:
    with locked(game.pk) as game:
        for turn in game.turns.filter(number=number, status__in=[Turn.Status.CLOSED, Turn.Status.REVIEW]):
            if turn.stuck:
                log.record(game, by, "retried")
                close(turn)
