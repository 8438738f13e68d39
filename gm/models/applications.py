from django.db import models
from django.utils import timezone

from gm.models.accounts import User
from gm.models.games import Game


class Application(models.Model):
    """Somebody asks for a seat in a game. Only he and its GMs see it."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        #: Accepted into a running game, with a seat of his own that he has yet to set up.
        SETTING_UP = "setting-up"
        ACCEPTED = "accepted"
        DECLINED = "declined"

    game = models.ForeignKey(Game, models.CASCADE, related_name="applications")
    user = models.ForeignKey(User, models.CASCADE, related_name="applications")
    text = models.TextField()
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING)
    #: The GM's words with his decision.
    answer = models.TextField(blank=True)
    answered_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_application_a_game")]

    def __str__(self) -> str:
        return f"{self.user} for {self.game}"
