"""Extending, pausing and resuming, and what happens when a deadline passes."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from gm.models import Game, Turn, User
from gm.prepared import Prepared
from gm.services import closing, deadlines, heartbeat, log
from gm.services.deadlines import LEAST_GIVEN_BACK
from gm.services.locking import Conflict, locked
from gm.tasks import wake


def extend(game: Game, number: int, hours: int, form_key: str, by: User) -> None:
    with locked(game.pk) as game:
        if game.acts.filter(code="extended", data__form_key=form_key, data__hours=hours).exists():
            return
        turn = game.turns.filter(number=number, number__gt=0, status=Turn.Status.OPEN).first()
        if turn is None:
            raise Conflict("closed", _("That turn has closed. To give more time, reopen it."))
        deadlines.put_off(game, turn, timedelta(hours=hours))
        _tell(game, turn, by, "extended", hours=hours, form_key=form_key)


def pause(game: Game, by: User) -> None:
    with locked(game.pk) as game:
        if game.paused or game.over:
            return
        game.paused = True
        game.save(update_fields=["paused"])
        turn = game.current_turn()
        if turn.status == Turn.Status.OPEN:
            deadlines.move(game, turn, turn.deadline)
        _tell(game, turn, by, "paused")


def resume(game: Game, by: User) -> None:
    with locked(game.pk) as game:
        if not game.paused:
            return
        game.paused = False
        game.save(update_fields=["paused"])
        turn, schedule = game.current_turn(), deadlines.schedule_of(game)
        is_open = turn.status == Turn.Status.OPEN
        if is_open and turn.time_left is not None:
            left = max(turn.time_left, LEAST_GIVEN_BACK)
            due = timezone.now() + left
            if schedule:
                # With some slack, or a pause of a minute would add a day.
                due = schedule.first_from(due - min(left / 4, timedelta(hours=1)), range(7))
            deadlines.move(game, turn, due)
        _tell(game, turn, by, "resumed")
        if is_open:
            closing.close_if_ready(game, turn)
        else:
            wake(turn.pk)


def _tell(game: Game, turn: Turn, by: User | None, code: str, **data: object) -> None:
    turn.save(update_fields=["deadline", "time_left", "remind_at", "grace_used"])
    due = turn.deadline if turn.status == Turn.Status.OPEN else None
    log.announce(game, by, code, until=due.isoformat() if due else None, **data)


def overdue() -> QuerySet[Turn]:
    return _overdue_at(timezone.now())


def _overdue_at(now: datetime) -> QuerySet[Turn]:
    return Turn.objects.filter(status=Turn.Status.OPEN, deadline__lte=now)


@Prepared
def _if_overdue(turn: int, now: datetime) -> QuerySet[Turn]:
    return _overdue_at(now).filter(pk=turn)


def down_since() -> datetime | None:
    """When the site went down, if it is only now coming back."""
    swept = heartbeat.last(heartbeat.SWEEP)
    return swept if heartbeat.too_old(swept) else None


def beat() -> None:
    heartbeat.stamp(heartbeat.SWEEP)


def run_out(seen: Turn, down: datetime | None = None) -> None:
    """Close an overdue turn, unless its players are owed more time."""
    with locked(seen.game_id) as game:
        # Asked again under the lock: it may have closed, or its deadline moved, since it was seen.
        turn = _if_overdue.first(seen.pk, timezone.now())
        if turn is None or turn.deadline is None:
            return
        if down and down < turn.deadline:
            deadlines.move(game, turn, timezone.now() + max(turn.deadline - down, LEAST_GIVEN_BACK))
            _tell(game, turn, None, "outage")
        # Where it is a secret who has sent what, an extension would tell it.
        elif game.grace_hours and not turn.grace_used and turn.phase.public_marks and turn.absentees():
            turn.grace_used = True
            deadlines.put_off(game, turn, timedelta(hours=game.grace_hours))
            _tell(game, turn, None, "grace")
        else:
            closing.close(turn)
