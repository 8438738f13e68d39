"""When the sweep, the workers and the web server last gave a sign of life."""

import logging
import threading
import time
from datetime import datetime

from django.conf import settings
from django.db import connection
from django.utils import timezone

from gm.models import Heartbeat, Turn
from gm.models.clock import OUTAGE
from gm.runtime import disk

logger = logging.getLogger(__name__)

SWEEP, WORKER, WEB = Heartbeat.SWEEP, Heartbeat.WORKER, Heartbeat.WEB


def stamp(who: int, at: datetime | None = None) -> None:
    at = at or timezone.now()
    # Few stamps are written, to spare a laptop's disk. One that lies ahead is from a wrong clock.
    if not Heartbeat.objects.filter(pk=who, at__range=(at - OUTAGE / 4, at)).exists():
        _write(who, at)


def _write(who: int, at: datetime) -> None:
    Heartbeat.objects.update_or_create(pk=who, defaults={"at": at})


def last_answered_sweep() -> datetime | None:
    """A sweep that reaches no worker gets no turn resolved, so this takes beat, the queue and a worker."""
    stamps = Heartbeat.objects.filter(pk__in=(SWEEP, WORKER)).values_list("at", flat=True)
    return min(stamps) if len(stamps) == len((SWEEP, WORKER)) else None


def too_old(at: datetime | None) -> bool:
    return at is None or timezone.now() - at > OUTAGE


def served_until(now: datetime) -> datetime:
    """The last moment at which players could certainly send orders. No later deadline may close a turn."""
    return min(now, Heartbeat.last(WEB) or now)


def stamp_web() -> None:
    """Stamp at once if a turn waits for it, and never with a full disk, on which no order is saved."""
    now = timezone.now()
    if disk.is_full():
        return
    if Turn.objects.filter(status=Turn.Status.OPEN, deadline__range=(served_until(now), now)).exists():
        _write(WEB, now)
    else:
        stamp(WEB, now)


def start_for_web() -> None:
    """Stamp from a thread of a web server, which would otherwise give no sign while nobody visits."""
    threading.Thread(target=_keep_stamping, name="heartbeat", daemon=True).start()


def _keep_stamping() -> None:
    while True:
        try:
            stamp_web()
        except Exception as error:
            disk.note(error)
            logger.warning("The web server's heartbeat could not be stored: %s", error)
            connection.close()
        time.sleep(settings.SWEEP_SECONDS)
