from django.db import models
from django.utils import timezone

from gm.models.accounts import Signed, User
from gm.models.games import Game, Seat


class Message(Signed):
    game = models.ForeignKey(Game, models.CASCADE, related_name="messages")
    #: See `gm.games.talk.Thread`.
    thread = models.CharField(max_length=200)
    #: Counted within its thread, so that it tells nothing of the others.
    number = models.PositiveIntegerField()
    #: None when a GM speaks as himself, and once the seat has been dropped.
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    by_gm = models.BooleanField(default=False)
    turn = models.PositiveIntegerField()
    #: Empty once a GM has removed it.
    text = models.TextField()
    #: From the form that sent it, so that sending that form twice posts once.
    form_key = models.CharField(max_length=32)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "thread", "number"], name="message_number_unique")
        ]

    def __str__(self) -> str:
        return f"message {self.number} in {self.thread}"


class Bookmark(models.Model):
    """How far somebody has read a thread."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    reader = models.ForeignKey(User, models.CASCADE, related_name="+")
    thread = models.CharField(max_length=200)
    number = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "reader", "thread"], name="one_bookmark_a_thread")
        ]

    def __str__(self) -> str:
        return f"{self.reader} at {self.number} in {self.thread}"
