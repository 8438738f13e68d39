"""What a club keeps beside its games. A club is one GM's, and its rating is worked out at each reading."""

from django.db import models

from gm.accounts import link_tokens
from gm.contract.limits import MAX_TITLE
from gm.models import Game, User
from gm.models.games import Link


class ClubPlayer(models.Model):
    """A player who was renamed, merged or linked. The others need no row."""

    gm = models.ForeignKey(User, models.CASCADE, related_name="+")
    #: Every name that he has had. The last is today's.
    names = models.JSONField()
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    #: Set only by its holder.
    account = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["gm", "account"], name="one_player_for_an_account")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return str(self.names[-1])


class PlayerInvitation(Link):
    route = "sport-mafia-site:link-player"

    player = models.OneToOneField(ClubPlayer, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"invitation to be {self.player}"


class PaperGame(models.Model):
    """The result of a game that was not played on the site."""

    gm = models.ForeignKey(User, models.CASCADE, related_name="+")
    day = models.DateField()
    title = models.CharField(max_length=MAX_TITLE, blank=True)
    winner = models.CharField(max_length=8)
    #: A `mafia.web.club.paper.PaperSeat` for each, in seat order.
    seats = models.JSONField()
    #: The club's table of points when it was entered.
    points = models.JSONField()
    counted = models.BooleanField(default=True)

    class Meta:
        ordering = ["day", "pk"]

    def __str__(self) -> str:
        return f"{self.day} {self.title}"


class LeftOut(models.Model):
    """A game of the site that counts in no rating."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.game} is left out"


class Extra(models.Model):
    """Extra points for a seat of one game or, below zero, a penalty."""

    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    paper = models.ForeignKey(PaperGame, models.CASCADE, null=True, related_name="extras")
    seat = models.PositiveIntegerField()
    points = models.DecimalField(max_digits=5, decimal_places=2)
    reason = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.points} for seat {self.seat}"


class Season(models.Model):
    gm = models.ForeignKey(User, models.CASCADE, related_name="+")
    name = models.CharField(max_length=MAX_TITLE)
    since = models.DateField(null=True)
    until = models.DateField(null=True)
    #: How many games a player needs for a place.
    least = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["gm", "name"], name="season_name_unique")]

    def __str__(self) -> str:
        return self.name


class RatingShare(models.Model):
    """The public link to a club's rating. It lasts until it is withdrawn."""

    gm = models.OneToOneField(User, models.CASCADE, related_name="+")
    nonce = models.CharField(max_length=32)
    token_hash = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"public link to the rating of {self.gm}"

    @property
    def link(self) -> str | None:
        """None if the site's key has changed since it was made. It works all the same."""
        return link_tokens.link_again("sport-mafia-site:shared-rating", self.nonce, self.token_hash)
