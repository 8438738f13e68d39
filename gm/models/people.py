from django.db import models

from gm.models.accounts import User
from gm.models.games import Game, Link


class CoGMInvitation(Link):
    route = "co-gm-invitation"

    game = models.OneToOneField(Game, models.CASCADE, related_name="co_gm_invitation")
    used_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"invitation to run {self.game}"


class Departure(models.Model):
    """Somebody who has left a game, and still knows its secrets."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="departures")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    #: The number of the seat that he held; None if he ran the game.
    seat = models.PositiveIntegerField(null=True)

    def __str__(self) -> str:
        return f"{self.user} left {self.game}"
