import secrets
from datetime import timedelta
from functools import cached_property
from typing import Any, ClassVar

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

import dice
from gm.accounts import link_tokens
from gm.games.modes import BY_POST, MODES, Mode
from gm.models.accounts import User
from gm.models.host_settings import hours, setting

LINK_LIFE = timedelta(days=14)
#: The `level` of a guided first game.
LESSON = "lesson"


def new_slug() -> str:
    return secrets.token_hex(6)


def new_secret() -> str:
    return secrets.token_hex(32)


def new_edition() -> str:
    return secrets.token_hex(16)


class GameManager(models.Manager["Game"]):
    def run_by(self, user: User) -> models.QuerySet["Game"]:
        return self.for_tabs().filter(models.Q(gm=user) | models.Q(pk__in=user.games_helped.values("pk")))

    def for_tabs(self) -> models.QuerySet["Game"]:
        """With `by_message` in the same query, since each of a GM's pages asks."""
        seats = Seat.objects.filter(game=models.OuterRef("pk")).exclude(nickname="")
        return self.annotate(by_message=models.Exists(seats))  # type: ignore[no-redef]


class Game(models.Model):
    class Status(models.TextChoices):
        SET_UP = "set-up"
        RUNNING = "running"
        ENDED = "ended"
        FINALISED = "finalised"

    slug = models.SlugField(unique=True, default=new_slug)
    kind_key = models.SlugField(db_index=False)
    mode_key = models.SlugField(db_index=False, default=BY_POST.key)
    #: In solo practice, how the rivals play: LESSON or a key of its kind's levels. Empty for the usual bot.
    level = models.SlugField(db_index=False, blank=True, db_default="", default="")
    title = models.CharField(max_length=80)
    #: The language of generated codes and names. Pages come in each reader's own.
    language = models.CharField(max_length=8)
    #: None in a mode that has no GM, and while the game is being imported.
    gm = models.ForeignKey(User, models.PROTECT, null=True, related_name="games_run")
    #: Co-GMs may do all that the GM may, except appoint and dismiss one another.
    co_gms = models.ManyToManyField(User, related_name="games_helped")
    #: The game's own settings; the host does not read them.
    settings = models.JSONField(default=dict)
    #: A `gm.turns.schedule.Schedule`, in place of `turn_hours`.
    schedule = models.JSONField(null=True, blank=True)
    #: A `gm.turns.quiet.QuietHours`.
    quiet_hours = models.JSONField(null=True, blank=True)

    # The host's settings. The form, its page and the API are all made from these.
    auto_publish = setting(models.BooleanField(_("Publish turns without my review"), default=False), "game")
    suggestions = setting(
        models.BooleanField(
            _("Show suggested orders"),
            help_text=_("Three at a time, each with its reason and odds, from what that player knows."),
            default=True,
            db_default=True,
        ),
        "game",
    )
    turn_hours = setting(
        hours(
            _("Hours for each turn"), _("Counted from when the turn opens. Leave it empty for no deadline.")
        ),
        "length",
    )
    grace_hours = setting(
        hours(
            _("Extra hours if somebody has sent nothing"),
            _("Given by itself, once a turn. Leave it empty to close on time."),
        ),
        "deadlines",
    )
    close_early = setting(
        models.BooleanField(_("Close a turn as soon as everybody is ready"), default=True), "deadlines"
    )

    #: The GM's words on the game, for its page and its invitations.
    premise = models.TextField(blank=True, db_default="", default="")
    #: Anybody may read its page.
    public = models.BooleanField(db_default=False, default=False)
    #: Its page, while public, takes applications.
    recruiting = models.BooleanField(db_default=True, default=True)

    paused = models.BooleanField(default=False)
    status = models.CharField(max_length=16, choices=Status, default=Status.SET_UP)
    #: How many turns are published, which is also the number of the turn being played.
    turns_published = models.PositiveIntegerField(default=0)
    #: Drawn anew whenever the published game changes, so that nothing cached for the old one is used.
    edition = models.CharField(max_length=32, default=new_edition)
    secret = models.CharField(max_length=64, default=new_secret)
    #: From the form that made it, so that sending that form twice makes one game.
    form_key = models.CharField(max_length=32, blank=True)
    #: Its past was brought in a file, which nobody here can vouch for, so it counts in no rating.
    imported = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[GameManager] = GameManager()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.slug])

    @cached_property
    def phase_names(self) -> dict[int, str]:
        """Each turn's phase, read once, since a page may name every turn."""
        return {number: phase["name"] for number, phase in self.turns.values_list("number", "phase_data")}

    @cached_property
    def descriptions(self) -> dict[str, str]:
        """By the seats' titles."""
        return dict(self.seats.exclude(description="").values_list("title", "description"))

    @cached_property
    def seat_numbers(self) -> dict[str, int]:
        """By the seats' titles."""
        return dict(self.seats.exclude(title="").values_list("title", "number"))

    @property
    def commitment(self) -> str:
        return dice.commitment(self.secret)

    @property
    def mode(self) -> Mode:
        return MODES[self.mode_key]

    @property
    def guided(self) -> bool:
        """An imported lesson keeps its bot, but has a GM and so no guide."""
        return self.level == LESSON and not self.mode.has_gm

    @property
    def referee(self) -> User:
        """The GM of a game that is known to have one."""
        assert self.gm, "Solo practice has no GM."
        return self.gm

    @property
    def over(self) -> bool:
        return self.status in (self.Status.ENDED, self.Status.FINALISED)

    @property
    def closes_when_ready(self) -> bool:
        return self.close_early and not self.paused

    @property
    def in_lobby(self) -> bool:
        """Whether seats can still be added and dropped."""
        return self.turns.filter(number=0, status="open").exists()

    @cached_property
    def by_message(self) -> bool:
        """Whether any seat is played through the GM."""
        return self.seats.exclude(nickname="").exists()

    def last_closed(self) -> int:
        """The number of the turn that waits for its GM, or else of the last one published."""
        waits = self.turns.filter(status__in=["closed", "review"]).exists()
        return self.turns_published if waits else self.turns_published - 1

    def referees(self) -> list[User]:
        return [self.gm, *self.co_gms.order_by("pk")] if self.gm else []

    def is_run_by(self, user: User) -> bool:
        return user.pk == self.gm_id or self.co_gms.filter(pk=user.pk).exists()


class SeatManager(models.Manager["Seat"]):
    def get_queryset(self) -> models.QuerySet["Seat"]:
        return super().get_queryset().filter(shelved=False)


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    number = models.PositiveIntegerField()
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="seats")
    #: Of a player who has no account: he writes to the GM, who enters his orders.
    nickname = models.CharField(max_length=40, blank=True)
    #: Made by the rules in mid-game. A bot plays it, unless the GM gives its orders.
    npc = models.BooleanField(default=False)
    #: A bot plays it until somebody takes it.
    bot = models.BooleanField(default=False)
    title = models.CharField(max_length=80, blank=True)
    #: Its player's own words on it, for everybody. The rules never see them.
    description = models.TextField(blank=True, db_default="", default="")
    out = models.BooleanField(default=False)
    won = models.BooleanField(default=False)
    #: Made by a turn that was taken back, or by a ruling that is not published yet. It is hidden, with its
    #: player, orders and talk, until a published turn has it.
    shelved = models.BooleanField(default=False)

    objects: ClassVar[SeatManager] = SeatManager()
    with_shelved: ClassVar[models.Manager["Seat"]] = models.Manager()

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

    @property
    def played_by_bot(self) -> bool:
        return self.bot or self.npc

    @property
    def through_gm(self) -> bool:
        return bool(self.nickname)

    @property
    def player(self) -> str:
        """The name of whoever plays it, with an account or through the GM; empty if nobody does."""
        return self.user.username if self.user else self.nickname


class Link(models.Model):
    """A secret link that its GM can be shown again."""

    route: ClassVar[str]

    nonce = models.CharField(max_length=32)
    token_hash = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    class Meta:
        abstract = True

    @property
    def link(self) -> str | None:
        """None once it has expired, or if the site's key has changed since it was made."""
        live = self.expires_at > timezone.now()
        return link_tokens.link_again(self.route, self.nonce, self.token_hash) if live else None

    @staticmethod
    def fresh() -> dict[str, Any]:
        return {**link_tokens.repeatable(), "expires_at": timezone.now() + LINK_LIFE}


class Invitation(Link):
    route = "invitation"

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="invitation")

    def __str__(self) -> str:
        return f"invitation to {self.seat}"
