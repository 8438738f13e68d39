"""Turns that wait while no worker answers. They count as stuck meanwhile, so that their GMs are told."""

import logging
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from gm.models import Notice, Turn
from gm.turns import resolving
from gm.turns.locking import locked

logger = logging.getLogger(__name__)

#: Workers that start together with beat may be slower than it.
_LEAST_WAIT = timedelta(seconds=30)


def waiting() -> QuerySet[Turn]:
    return resolving.claimable().filter(closed_at__lt=timezone.now() - _LEAST_WAIT)


def marked() -> QuerySet[Turn]:
    return Turn.objects.filter(status__in=[Turn.Status.CLOSED, Turn.Status.REVIEW], awaits_worker=True)


def mark(turn: Turn) -> None:
    with locked(turn.game_id) as game:
        # Its tries are kept, so that a turn that brings the workers down is not given them anew.
        if waiting().filter(pk=turn.pk).update(awaits_worker=True, lease="", lease_until=None):
            cause = "No worker answers, so turn %s of game %s waits. Check the workers and their queue."
            logger.error(cause, turn.number, game.slug)


def release(turn: Turn) -> None:
    with locked(turn.game_id):
        if marked().filter(pk=turn.pk).update(awaits_worker=False):
            # The notice goes too, or a real failure later would count as told already.
            Notice.objects.filter(turn=turn, cause=Notice.Cause.FAILED).delete()
