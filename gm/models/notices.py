from datetime import datetime
from functools import cache
from typing import ClassVar

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from gm.models.accounts import User
from gm.models.applications import Application
from gm.models.games import Game, Seat
from gm.models.talk import Bookmark
from gm.models.turns import MAX_ATTEMPTS, Submission, Turn


class Notices(models.Manager["Notice"]):
    def current(self) -> models.QuerySet["Notice"]:
        """The notices that still ask something of their reader."""
        return _current(timezone.now())

    def unseen(self, user: User) -> int:
        """How many of his current ones he has yet to see."""
        return self.current().filter(user=user, seen=False).count()


def _current(now: datetime) -> models.QuerySet["Notice"]:
    return _standing().filter(~Q(cause=Notice.Cause.DEADLINE) | Q(turn__deadline__gt=now))


# Building the query takes longer than running it.
@cache
def _standing() -> models.QuerySet["Notice"]:
    cause, status = Notice.Cause, Turn.Status
    sent = Submission.objects.filter(seat=OuterRef("seat")).exclude(source=Submission.Source.DROPPED)
    read = Bookmark.objects.filter(
        game=OuterRef("game"),
        reader=OuterRef("user"),
        thread=OuterRef("thread"),
        number__gte=OuterRef("number"),
    )
    published = Q(turn__published_at__lte=F("created_at"), game__turns_published=F("turn__number") + 1)
    since = sent.filter(source=Submission.Source.PLAYER, created_at__gte=OuterRef("created_at"))
    applied = Application.objects.filter(game=OuterRef("game"), status=Application.Status.WAITING)
    return Notice.objects.filter(
        Q(published, ~Exists(since), cause=cause.PUBLISHED)
        | Q(~Exists(sent.filter(turn=OuterRef("turn"))), cause=cause.DEADLINE, turn__status=status.OPEN)
        | Q(cause=cause.DRAFT, turn__status=status.REVIEW)
        | Q(Q(turn__attempts__gte=MAX_ATTEMPTS) | Q(turn__awaits_worker=True), cause=cause.FAILED)
        | Q(~Exists(read), cause=cause.MESSAGE)
        | Q(Exists(applied), cause=cause.APPLIED)
        | Q(cause=cause.ANSWERED, seen=False)
        | Q(cause=cause.ANNOUNCED, turn__number__gte=F("game__turns_published") - 1)
    )


class Notice(models.Model):
    """Tells one person that a game needs him. It holds nothing of what happened in it."""

    class Cause(models.TextChoices):
        PUBLISHED = "published"
        DEADLINE = "deadline"
        MESSAGE = "message"
        ANNOUNCED = "announced"
        DRAFT = "draft"
        FAILED = "failed"
        APPLIED = "applied"
        ANSWERED = "answered"

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    #: None for a GM.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    turn = models.ForeignKey(Turn, models.CASCADE, related_name="+")
    cause = models.CharField(max_length=16, choices=Cause)
    #: Tells one occasion of a cause from another, so that each gives one notice.
    occasion = models.CharField(max_length=250)
    #: For a message: where it is.
    thread = models.CharField(max_length=200, blank=True)
    number = models.PositiveIntegerField(default=0)
    seen = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[Notices] = Notices()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "game", "cause", "occasion"], name="one_notice_a_cause")
        ]

    def __str__(self) -> str:
        return f"{self.cause} for {self.user}"


class Channel(models.Model):
    """Somewhere outside the site at which a person has asked to get his notices."""

    user = models.ForeignKey(User, models.CASCADE, related_name="channels")
    #: The name of a module in `gm.notifications.channels`.
    kind = models.CharField(max_length=16)
    #: An e-mail address, a chat's id, or a webhook's id and token and any thread, with slashes. Never a URL.
    address = models.CharField(max_length=254)
    confirmed = models.BooleanField(default=False)
    #: The language of the page on which it was given, used until its owner chooses one.
    language = models.CharField(max_length=8)
    #: Why it takes no letters until its owner starts it again: a `gm.notifications.failures.Reason`.
    stopped = models.CharField(max_length=16, blank=True, default="", db_default="")
    #: The end of the wait that its service has asked for.
    held_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "kind"], name="one_channel_of_a_kind")]

    def __str__(self) -> str:
        return f"{self.kind} of {self.user}"


class ServiceFault(models.Model):
    """A kind of channel that fails for everybody, which only the site's owner can mend."""

    kind = models.CharField(max_length=16, unique=True)
    reason = models.CharField(max_length=16)
    #: No letter of its kind is tried before this.
    held_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.kind}: {self.reason}"


class Letter(models.Model):
    """Something to be sent to a channel. It is worded only then, so that it is never out of date."""

    class Purpose(models.TextChoices):
        NOTICE = "notice"
        TEST = "test"
        CONFIRM = "confirm"
        RESET = "reset"
        STOPPED = "stopped"
        FAULT = "fault"

    #: Beside the channel, so that removing that does not lift the limit on letters asked for.
    user = models.ForeignKey(User, models.CASCADE, related_name="letters")
    channel = models.ForeignKey(Channel, models.SET_NULL, null=True, related_name="letters")
    purpose = models.CharField(max_length=16, choices=Purpose)
    notice = models.ForeignKey(Notice, models.CASCADE, null=True, related_name="letters")
    attempts = models.PositiveIntegerField(default=0)
    #: None once it has been sent or given up.
    due_at = models.DateTimeField(null=True, db_index=True)
    sent_at = models.DateTimeField(null=True)
    failed_at = models.DateTimeField(null=True)
    #: The reason for that.
    failure = models.CharField(max_length=16, blank=True, default="", db_default="")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.purpose} to {self.user}"
