"""Turns that wait while no worker answers. They count as stuck meanwhile, so that their GMs are told."""

import logging
from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from gm.models import Notice, Turn
from gm.models.turns import MAX_ATTEMPTS
from gm.turns import resolving
from gm.turns.locking import locked

logger = logging.getLogger(__name__)

#: In place of a lease. It tells such a turn from one that has really used up its tries.
NO_WORKER = "no worker"
#: Workers that start together with beat may be slower than it.
_LEAST_WAIT = timedelta(seconds=30)


def waiting() -> QuerySet[Turn]:
    return resolving.claimable().filter(closed_at__lt=timezone.now() - _LEAST_WAIT)


def stranded() -> QuerySet[Turn]:
    unpublished = [Turn.Status.CLOSED, Turn.Status.REVIEW]
    return Turn.objects.filter(status__in=unpublished, lease=NO_WORKER, attempts__gte=MAX_ATTEMPTS)


def strand(turn: Turn) -> None:
    with locked(turn.game_id) as game:
        # Added, so that a turn that brings the workers down is not given its tries anew.
        marks = {"lease": NO_WORKER, "lease_until": None, "attempts": F("attempts") + MAX_ATTEMPTS}
        if waiting().filter(pk=turn.pk).update(**marks):
            cause = "No worker answers, so turn %s of game %s waits. Check the workers and their queue."
            logger.error(cause, turn.number, game.slug)


def release(turn: Turn) -> None:
    with locked(turn.game_id):
        if stranded().filter(pk=turn.pk).update(lease="", attempts=F("attempts") - MAX_ATTEMPTS):
            # Or a real failure later would count as told already.
            Notice.objects.filter(turn=turn, cause=Notice.Cause.FAILED).delete()
