"""Setting a turn's deadline. The caller holds the game's lock, and saves the turn."""

from datetime import datetime, timedelta

from django.utils import timezone

from gm.models import Game, Turn
from gm.schedule import Schedule

#: A turn that opens shortly before a scheduled hour runs to the next one.
SHORTEST_SCHEDULED = timedelta(hours=6)
#: The reminder comes with a quarter of the time left, but no earlier than this.
REMINDER = timedelta(hours=12)
#: After an outage, a pause or a ruling, people need time to hear of it.
LEAST_GIVEN_BACK = timedelta(hours=1)


def schedule_of(game: Game) -> Schedule | None:
    return Schedule(**game.schedule) if game.schedule else None


def full_time(game: Game, length: float | None, opened_at: datetime) -> datetime | None:
    """The deadline of a phase of that length."""
    if length and (schedule := schedule_of(game)):
        return schedule.first_from(opened_at + SHORTEST_SCHEDULED)
    return opened_at + timedelta(hours=game.turn_hours * length) if length and game.turn_hours else None


def move(game: Game, turn: Turn, due: datetime | None) -> None:
    turn.deadline = turn.time_left = turn.remind_at = None
    if due is None:
        return
    left = max(due - timezone.now(), timedelta())
    if game.paused:
        turn.time_left = left
    else:
        turn.deadline, turn.remind_at = due, due - min(left / 4, REMINDER)


def put_off(game: Game, turn: Turn, by: timedelta) -> None:
    """From now, if there is no deadline or it has passed. Later turns are not moved."""
    now, schedule = timezone.now(), schedule_of(game)
    start = turn.deadline or now + (turn.time_left or timedelta())
    due = schedule.later(start, by) if schedule else start + by
    move(game, turn, due if due > now else now + by)
