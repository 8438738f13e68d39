"""Extending, pausing and resuming, and what happens when a deadline passes."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from gm.games.quotas import check_real
from gm.models import Game, Turn, User
from gm.runtime.queue import wake
from gm.turns import closing, deadlines
from gm.turns.locking import Conflict, locked


def extend(game: Game, number: int, hours: int, form_key: str, by: User) -> None:
    check_real(game)
    with locked(game.pk) as game:
        if game.acts.filter(code="extended", data__form_key=form_key, data__hours=hours).exists():
            return
        turn = game.turns.filter(number=number, number__gt=0, status=Turn.Status.OPEN).first()
        if turn is None:
            raise Conflict("closed", _("That turn has closed. To give more time, reopen it."))
        deadlines.put_off(game, turn, timedelta(hours=hours))
        deadlines.announce(game, turn, by, "extended", hours=hours, form_key=form_key)


def pause(game: Game, by: User) -> None:
    with locked(game.pk) as game:
        if game.paused or game.over:
            return
        game.paused = True
        game.save(update_fields=["paused"])
        turn = Turn.current(game)
        if turn.status == Turn.Status.OPEN:
            deadlines.stop(turn)
        deadlines.announce(game, turn, by, "paused")


def resume(game: Game, by: User) -> None:
    with locked(game.pk) as game:
        if not game.paused:
            return
        game.paused = False
        game.save(update_fields=["paused"])
        turn = Turn.current(game)
        is_open = turn.status == Turn.Status.OPEN
        if is_open:
            deadlines.move(game, turn, deadlines.restarted(game, turn, timezone.now()))
        deadlines.announce(game, turn, by, "resumed")
        if is_open:
            closing.close_if_ready(game, turn)
        else:
            wake(turn.pk)


def overdue(at: datetime) -> QuerySet[Turn]:
    return Turn.objects.filter(status=Turn.Status.OPEN, deadline__lte=at)


def run_out(seen: Turn, at: datetime) -> None:
    with locked(seen.game_id) as game:
        # Asked again under the lock: it may have closed, or its deadline moved, since it was seen.
        if turn := overdue(at).filter(pk=seen.pk).first():
            expire(game, turn)


def expire(game: Game, turn: Turn) -> None:
    """Close an overdue turn, unless it has extra hours to get or waits for the GM. Call it under the lock."""
    unpasted = {seat.number for seat in turn.unpasted()}
    # Where it is a secret who has sent what, an extension would tell it.
    if game.grace_hours and not turn.grace_used and turn.phase.public_marks and turn.absentees() - unpasted:
        turn.grace_used = True
        deadlines.put_off(game, turn, timedelta(hours=game.grace_hours))
        deadlines.announce(game, turn, None, "grace")
    elif not unpasted:
        closing.close(turn)
