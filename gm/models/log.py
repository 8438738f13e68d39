from datetime import datetime

from django.db import models
from django.utils import timezone

from gm.models.accounts import Signed
from gm.models.games import Game


class Act(Signed):
    """An entry in a game's log: something that a GM did or, with no author, that the site did for him."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="acts")
    turn = models.PositiveIntegerField()
    #: Worded by `gm.wording`.
    code = models.CharField(max_length=32)
    data = models.JSONField(default=dict)
    #: Announced to the players. They read the others once the game is finalised.
    public = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.code

    @property
    def until(self) -> datetime | None:
        """The new deadline, if it set one."""
        return datetime.fromisoformat(self.data["until"]) if self.data.get("until") else None
