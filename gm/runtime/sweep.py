"""Beat's one job: find all work that is due, including work whose task was lost."""

import logging
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any

from celery.beat import Scheduler
from django.conf import settings
from django.db import InterfaceError, OperationalError, close_old_connections, connection
from django.utils import timezone

from gm.models import Heartbeat, Turn
from gm.models.clock import OUTAGE
from gm.notifications import notices
from gm.runtime import heartbeat, liveness, queue, worker_outage
from gm.settings import live
from gm.turns import bot_moves, clock, outages, resolving

logger = logging.getLogger(__name__)


class Sweeper(Scheduler):
    """Sweeps in beat's own process. As a task, a sweep would wait behind a long queue, or for a dead one."""

    def tick(self, *args: Any, **options: Any) -> float:
        try:
            close_old_connections()
            live.refresh()
            if connection.vendor == "postgresql":
                # A game that somebody keeps locked is left for the next sweep.
                connection.cursor().execute("SET lock_timeout = '2s'")
            sweep()
            liveness.touch()
        except Exception:
            logger.exception("The sweep failed.")
        return float(settings.SWEEP_SECONDS)


def sweep() -> None:
    # One moment for the whole sweep, since a laptop may fall asleep in the middle of it.
    now = timezone.now()
    swept, served = Heartbeat.last(heartbeat.SWEEP), heartbeat.served_until(now)
    gap = swept if swept and abs(now - swept) > OUTAGE else None
    _feed_workers()
    if now - served <= OUTAGE:
        _keep_time(gap, served)
    if not heartbeat.too_old(Heartbeat.last(heartbeat.WORKER)):
        _each(worker_outage.marked(), worker_outage.release)
    elif not gap:
        _each(worker_outage.waiting(), worker_outage.mark)
    _each(bot_moves.overdue(), bot_moves.play)
    notices.sweep()


def _keep_time(gap: datetime | None, served: datetime) -> None:
    def attend(turn: Turn) -> None:
        if gap:
            outages.make_up(turn, gap)
        if turn.deadline and turn.deadline <= served:
            clock.run_out(turn, served)

    reached_all = _each(outages.running() if gap else clock.overdue(served), attend)
    # An outage stays on record until every turn that is owed time has had it.
    if reached_all or not gap:
        heartbeat.stamp(heartbeat.SWEEP, served)


def _feed_workers() -> None:
    """Send tasks only to an empty queue, or it would get every waiting turn again at each sweep."""
    empty = queue.empty_queues()
    if settings.ROLL_CALL_QUEUE in empty:
        queue.send(queue.ROLL_CALL)
    if settings.TURNS_QUEUE in empty:
        for turn_id in resolving.claimable().values_list("pk", flat=True):
            queue.wake(turn_id)


def _each(turns: Iterable[Turn], act: Callable[[Turn], None]) -> bool:
    """One broken game must not hold up the others. False if the database, and not a game, failed."""
    reached_all = True
    for turn in turns:
        try:
            act(turn)
        except Exception as error:
            logger.exception("The sweep skipped turn %s.", turn.pk)
            reached_all &= not isinstance(error, (OperationalError, InterfaceError))
    return reached_all
