from django.db import models


class Heartbeat(models.Model):
    """When the sweep, or any worker, last gave a sign of life. A long gap since then was an outage."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"alive at {self.at}"
