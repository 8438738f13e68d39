import secrets
from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse
from django.utils import timezone

import dice
from gm import tokens
from gm.models.accounts import User
from gm.registry import KINDS, Kind

if TYPE_CHECKING:
    from gm.models.turns import Turn

MAX_SEATS = 30


def new_slug() -> str:
    return secrets.token_hex(6)


def new_secret() -> str:
    return secrets.token_hex(32)


class Game(models.Model):
    class Status(models.TextChoices):
        SET_UP = "set-up"
        RUNNING = "running"
        ENDED = "ended"
        FINALISED = "finalised"

    slug = models.SlugField(unique=True, default=new_slug)
    kind_key = models.SlugField(db_index=False)
    title = models.CharField(max_length=80)
    #: The language of generated codes and names. Pages come in each reader's own.
    language = models.CharField(max_length=8)
    gm = models.ForeignKey(User, models.PROTECT, related_name="games_run")
    #: The game's own settings; the host does not read them.
    settings = models.JSONField(default=dict)
    turn_hours = models.PositiveIntegerField(null=True, blank=True)
    auto_publish = models.BooleanField(default=False)
    status = models.CharField(max_length=16, choices=Status, default=Status.SET_UP)
    #: How many turns are published, which is also the number of the turn being played.
    turns_published = models.PositiveIntegerField(default=0)
    secret = models.CharField(max_length=64, default=new_secret)
    #: From the form that made it, so that sending that form twice makes one game.
    form_key = models.CharField(max_length=32, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.slug])

    @property
    def kind(self) -> Kind:
        return KINDS[self.kind_key]

    @property
    def commitment(self) -> str:
        return dice.commitment(self.secret)

    @property
    def over(self) -> bool:
        return self.status in (self.Status.ENDED, self.Status.FINALISED)

    def current_turn(self) -> "Turn":
        """The turn being played, or the last one of a game that is over."""
        return self.turns.latest("number")


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    number = models.PositiveIntegerField()
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="seats")
    #: Made by the rules in mid-game and played by the GM.
    npc = models.BooleanField(default=False)
    title = models.CharField(max_length=80, blank=True)
    out = models.BooleanField(default=False)
    won = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="seat_number_unique"),
            models.UniqueConstraint(fields=["game", "user"], name="one_seat_for_an_account"),
        ]

    def __str__(self) -> str:
        return self.title or f"seat {self.number}"

    def get_absolute_url(self) -> str:
        return reverse(f"{self.game.kind_key}:desk", args=[self.game.slug, self.number])


class Invitation(models.Model):
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="invitation")
    nonce = models.CharField(max_length=32)
    token_hash = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"invitation to {self.seat}"

    @property
    def link(self) -> str | None:
        """None once it has expired, or if the site's key has changed since it was made."""
        token = tokens.from_nonce(self.nonce)
        valid = self.expires_at > timezone.now() and tokens.digest(token) == self.token_hash
        return tokens.link("invitation", token) if valid else None
