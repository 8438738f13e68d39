"""When the sweep and the workers last gave a sign of life."""

from datetime import datetime, timedelta

from django.utils import timezone

from gm.models import Heartbeat

#: The ids of the two rows.
SWEEP, WORKER = 1, 2
#: Silent for so long, either counts as down.
OUTAGE = timedelta(minutes=2)


def stamp(who: int) -> None:
    # Not every time, to spare a laptop's disk.
    if not Heartbeat.objects.filter(pk=who, at__gt=timezone.now() - OUTAGE / 4).exists():
        Heartbeat.objects.update_or_create(pk=who, defaults={"at": timezone.now()})


def last(who: int) -> datetime | None:
    return Heartbeat.objects.filter(pk=who).values_list("at", flat=True).first()


def last_answered_sweep() -> datetime | None:
    """A sweep that reaches no worker gets no turn resolved, so this takes beat, the queue and a worker."""
    stamps = Heartbeat.objects.values_list("at", flat=True)
    return min(stamps) if len(stamps) == len((SWEEP, WORKER)) else None


def too_old(at: datetime | None) -> bool:
    return at is None or timezone.now() - at > OUTAGE
