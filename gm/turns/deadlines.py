"""Setting a turn's deadline. The caller holds the game's lock, and saves the turn or announces it."""

from datetime import datetime, timedelta

from django.utils import timezone

from gm.games import log
from gm.models import Game, Turn, User
from gm.turns.quiet import waking_deadline, waking_reminder
from gm.turns.schedule import Schedule

#: A turn that opens shortly before a scheduled hour runs to the next one.
SHORTEST_SCHEDULED = timedelta(hours=6)
#: The reminder comes with a quarter of the time left, but no earlier than this.
REMINDER = timedelta(hours=12)
#: After an outage, a pause, a ruling or a change of player, people need time to hear of it.
LEAST_GIVEN = timedelta(hours=1)
#: A clock that stood for no longer keeps its scheduled hour, rather than add a day.
SHORT_STOP = timedelta(hours=1)

_EVERY_DAY = range(7)


def schedule_of(game: Game) -> Schedule | None:
    return Schedule(**game.schedule) if game.schedule else None


def full_time(game: Game, length: float | None, opened_at: datetime) -> datetime | None:
    """The deadline of a phase of that length."""
    if game.mode.sandbox:
        return None
    if length and (schedule := schedule_of(game)):
        return schedule.first_from(opened_at + SHORTEST_SCHEDULED)
    return opened_at + timedelta(hours=game.turn_hours * length) if length and game.turn_hours else None


def on_opening(game: Game, turn: Turn, now: datetime) -> datetime | None:
    """A turn's deadline: its full time, and no less than it had if it has been open before."""
    had = turn.deadline if turn.deadline and turn.deadline > now + LEAST_GIVEN else None
    dues = (full_time(game, turn.phase.length, now), restarted(game, turn, now), had)
    due = max(filter(None, dues), default=None)
    return due if due is None or game.paused else waking_deadline(game, due)


def move(game: Game, turn: Turn, due: datetime | None) -> None:
    turn.deadline, turn.remind_at, turn.time_left, turn.stopped_deadline = due, None, None, None
    if game.paused:
        stop(turn)
    elif due:
        turn.deadline = due = waking_deadline(game, due)
        remind_at = due - min(max(due - timezone.now(), timedelta()) / 4, REMINDER)
        turn.remind_at = waking_reminder(game, remind_at, due)


def stop(turn: Turn) -> None:
    """Stop its clock, if that is running."""
    if turn.deadline:
        turn.time_left, turn.stopped_deadline = (
            max(turn.deadline - timezone.now(), timedelta()),
            turn.deadline,
        )
        turn.deadline = turn.remind_at = None


def restarted(game: Game, turn: Turn, now: datetime) -> datetime | None:
    """The deadline of a stopped clock. One that was at the game's scheduled hour is at that hour again."""
    if turn.time_left is None:
        return None
    due, was, schedule = now + max(turn.time_left, LEAST_GIVEN), turn.stopped_deadline, schedule_of(game)
    if not (was and schedule and schedule.first_from(was, _EVERY_DAY) == was):
        return due
    earliest = max(was, due - SHORT_STOP, now + LEAST_GIVEN)
    return earliest if now + turn.time_left - was <= SHORT_STOP else schedule.first_from(earliest, _EVERY_DAY)


def put_off(game: Game, turn: Turn, by: timedelta) -> None:
    """From now, if there is no deadline or it has passed. Later turns are not moved."""
    now, schedule = timezone.now(), schedule_of(game)

    def later(moment: datetime) -> datetime:
        return schedule.later(moment, by) if schedule else moment + by

    if turn.time_left is not None and (was := turn.stopped_deadline):
        turn.time_left, turn.stopped_deadline = turn.time_left + (later(was) - was), later(was)
    else:
        due = later(turn.deadline or now + (turn.time_left or timedelta()))
        move(game, turn, due if due > now else now + by)


def announce(game: Game, turn: Turn, by: User | None, code: str, **data: object) -> None:
    """Save the turn's clock, and tell everybody why it has changed."""
    turn.save(update_fields=["deadline", "time_left", "stopped_deadline", "remind_at", "grace_used"])
    due = turn.deadline if turn.status == Turn.Status.OPEN else None
    log.announce(game, by, code, until=due.isoformat() if due else None, **data)
