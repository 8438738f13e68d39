from django.db import models


class Heartbeat(models.Model):
    """One row: when the site last looked for due work. A long gap since then was an outage."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"alive at {self.at}"
