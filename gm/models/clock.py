from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

#: Silent for so long, a part of the site counts as down.
OUTAGE = timedelta(minutes=2)


class Heartbeat(models.Model):
    """When the sweep, any worker or any web server last gave a sign of life."""

    #: The ids of the rows. The sweep's is never later than the web server's, so it tells of either's outage.
    SWEEP, WORKER, WEB = 1, 2, 3
    #: When the bot last had all that was written to it.
    TELEGRAM = 4

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"alive at {self.at}"

    @classmethod
    def last(cls, who: int) -> datetime | None:
        return cls.objects.filter(pk=who).values_list("at", flat=True).first()

    @classmethod
    def down_since(cls) -> datetime | None:
        """When the site went down, if the sweep has yet to give the players that time back."""
        swept = cls.last(cls.SWEEP)
        return swept if swept and timezone.now() - swept > OUTAGE else None
