"""Giving players back the time that an outage or a wrong clock took from them."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from gm.models import Act, Game, Turn
from gm.models.clock import OUTAGE
from gm.turns import deadlines
from gm.turns.deadlines import LEAST_GIVEN
from gm.turns.locking import locked

#: So much of a turn's end is made up for. Each night of a laptop that sleeps leaves less to make up.
LAST_HOURS = timedelta(hours=6)


def running() -> QuerySet[Turn]:
    return Turn.objects.filter(status=Turn.Status.OPEN, deadline__isnull=False)


def make_up(seen: Turn, swept: datetime) -> None:
    """`swept` is the last sweep before the gap. It lies ahead if the clock has been put back since."""
    with locked(seen.game_id) as game:
        turn, now = running().filter(pk=seen.pk).first(), timezone.now()
        if turn is None or turn.deadline is None:
            return
        if swept < now and _by_message(game):
            return
        earlier = list(game.acts.filter(turn=turn.number, code__in=("outage", "clock")))
        if earlier and earlier[-1].data.get("since") == swept.isoformat():
            return
        code, reckon = ("outage", _after_outage) if swept < now else ("clock", _after_wrong_clock)
        was, due = turn.deadline, reckon(turn, turn.deadline, earlier, swept, now)
        if due != was:
            deadlines.move(game, turn, due)
            deadlines.announce(game, turn, None, code, since=swept.isoformat(), was=was.isoformat())


def _by_message(game: Game) -> bool:
    """Whether its players write to the GM and none uses the site or its bot, so an outage costs nothing."""
    playing = game.seats.filter(out=False)
    direct = playing.filter(Q(user__isnull=False) | Q(in_chat__has_sent=True, in_chat__chat__agreed=True))
    return playing.exclude(nickname="").exists() and not direct.exists()


def _after_outage(turn: Turn, due: datetime, earlier: list[Act], down: datetime, now: datetime) -> datetime:
    # The turn may have opened while only the sweep was down.
    down = max(down, turn.opened_at) if turn.opened_at < due else down
    if due <= down or now - down < OUTAGE:
        return due
    # The first outage that swallows a deadline is made up in full.
    in_full = due <= now and not (earlier and earlier[-1].code == "outage")
    owed = due - down if in_full else min(due - down, LAST_HOURS)
    return max(due, now + max(owed, LEAST_GIVEN))


def _after_wrong_clock(
    turn: Turn, due: datetime, earlier: list[Act], then: datetime, now: datetime
) -> datetime:
    """A deadline that was set by the wrong time keeps what was left of it, and all that it had before."""
    kept = now + max(due - then, LEAST_GIVEN)
    if turn.opened_at > now:
        return kept
    mistaken = next((act for act in earlier if act.created_at > now and "was" in act.data), None)
    return max(kept, datetime.fromisoformat(mistaken.data["was"])) if mistaken else due
