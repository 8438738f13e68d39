from functools import cache
from typing import ClassVar

from django.db import models
from django.utils import timezone

from gm.contract.rules import INTERRUPT, Json, Phase
from gm.models.accounts import Signed, User
from gm.models.clock import Heartbeat
from gm.models.games import Game, Seat

#: After so many failed tries a turn waits for its GM.
MAX_ATTEMPTS = 3
NO_LEASE = {"lease": "", "lease_until": None, "attempts": 0, "awaits_worker": False}


class Turn(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        CLOSED = "closed"
        REVIEW = "review"
        PUBLISHED = "published"
        #: The turn before it was taken back. It comes back, with its orders, once that is published.
        SHELVED = "shelved"

    game = models.ForeignKey(Game, models.CASCADE, related_name="turns")
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN, db_index=True)
    phase_data = models.JSONField()
    opened_at = models.DateTimeField(default=timezone.now)
    #: None while its clock is stopped, in a pause or on the shelf. The next two then keep what remained of
    #: it, and what it was.
    deadline = models.DateTimeField(null=True)
    time_left = models.DurationField(null=True)
    stopped_deadline = models.DateTimeField(null=True)
    #: When those who have sent nothing are to be reminded; None once they have been.
    remind_at = models.DateTimeField(null=True)
    #: Whether it has had its automatic extension.
    grace_used = models.BooleanField(default=False)
    closed_at = models.DateTimeField(null=True)
    #: The players' salts at the turn's first closing, by seat number.
    salts = models.JSONField(null=True)
    lease = models.CharField(max_length=32, blank=True)
    lease_until = models.DateTimeField(null=True)
    attempts = models.PositiveIntegerField(default=0)
    #: It has waited for a worker so long that its GM is told. It goes on by itself once one answers.
    awaits_worker = models.BooleanField(default=False)
    #: Its bots have yet to send their orders. They think after the transaction that opened it.
    bots_due = models.BooleanField(default=False)
    #: Taken back after it was published. It then waits for its GM, even in a game that publishes by itself.
    taken_back = models.BooleanField(default=False)
    #: Its result has something that its GM must see first, so it does not publish itself.
    needs_review = models.BooleanField(default=False, db_default=False)
    #: The GM's own words, in Markdown: the news under "all", a note under a seat's number, and the answer
    #: to its request under "answer-" and that number.
    prose = models.JSONField(default=dict)
    published_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="turn_number_unique"),
            models.UniqueConstraint(
                fields=["game"],
                condition=~models.Q(status__in=["published", "shelved"]),
                name="one_turn_in_play",
            ),
        ]

    def __str__(self) -> str:
        return f"turn {self.number}"

    @staticmethod
    def current(game: Game) -> "Turn":
        """The turn being played, or the last one of a game that is over."""
        return game.turns.exclude(status=Turn.Status.SHELVED).latest("number")

    @property
    def phase(self) -> Phase:
        return Phase(**self.phase_data)

    @property
    def overdue(self) -> bool:
        """Whether its deadline has passed, unless in an outage that the next sweep will make up for."""
        if self.deadline is None or self.deadline > timezone.now():
            return False
        down = Heartbeat.down_since()
        return not (down and down < self.deadline)

    @property
    def returns_to_review(self) -> bool:
        """For a shelved turn: whether it had been published, and not reopened since. Its dice are known."""
        return self.taken_back and self.drafts.filter(created_at__gte=self.opened_at).exists()

    @property
    def takes_orders(self) -> bool:
        return self.status == self.Status.OPEN and not self.overdue

    def takes_orders_from(self, seat: Seat) -> bool:
        """A message that was sent to the GM in time may lie unread past the deadline."""
        in_time = self.status == self.Status.OPEN and (seat.through_gm or not self.overdue)
        return in_time and self.is_for(seat)

    def unpasted(self) -> list[Seat]:
        """The seats played through the GM that it waits for, even past its deadline."""
        seats = self.game.seats.exclude(nickname="").select_related("in_chat__chat")
        ready = {seat for seat, saved in self.latest_submissions().items() if saved.ready} if seats else ()
        unready = (seat for seat in seats if self.is_for(seat) and seat.number not in ready)
        return [seat for seat in unready if not self._had_his_say(seat)]

    def _had_his_say(self, seat: Seat) -> bool:
        """Whether he sends his orders to the bot, and nothing that he sent in time can be waiting there."""
        tie = getattr(seat, "in_chat", None)
        if not (tie and tie.sends_orders and self.deadline) or tie.unconfirmed(self.number):
            return False
        # A message whose game he has yet to name may be for this one.
        since, until = int(self.opened_at.timestamp()), self.deadline.timestamp()
        if any(since <= part["date"] <= until for part in tie.chat.held):
            return False
        heard = Heartbeat.last(Heartbeat.TELEGRAM)
        return heard is not None and heard >= self.deadline

    @property
    def waits_for_gm(self) -> bool:
        """Whether only the GM's pasting keeps it open."""
        return self.status == self.Status.OPEN and self.overdue and bool(self.unpasted())

    @property
    def stuck(self) -> bool:
        working = self.lease and self.lease_until and self.lease_until > timezone.now()
        return self.awaits_worker or (self.attempts >= MAX_ATTEMPTS and not working)

    def end_lease(self) -> None:
        """Once this is saved, a worker that is still on the turn cannot store its draft."""
        for name, value in NO_LEASE.items():
            setattr(self, name, value)

    @property
    def publishes_itself(self) -> bool:
        """A turn with the GM's words never does, since they may give away a secret."""
        held = self.game.paused or self.taken_back or self.needs_review or self.prose
        return self.game.auto_publish and not held

    def is_for(self, seat: Seat) -> bool:
        return self.number == 0 or seat.number in self.phase.actors

    def submission_of(self, seat: Seat) -> "Submission | None":
        return self.submissions.filter(seat=seat).order_by("revision").last()

    def latest_submissions(self) -> dict[int, "Submission"]:
        """What will run, by seat number."""
        latest = list(_latest_revisions().filter(turn=self))
        for submission in latest:
            submission.turn = self
        return {submission.seat.number: submission for submission in latest}

    def awaited(self) -> set[int]:
        """The seats whose ready marks close it early. Nobody waits for a bot."""
        return set(self.phase.waits_for).difference(
            self.game.seats.filter(bot=True).values_list("number", flat=True)
        )

    def absentees(self) -> set[int]:
        """The seats that it waits for and that have sent nothing."""
        sent = {seat for seat, submission in self.latest_submissions().items() if not submission.dropped}
        return self.awaited() - sent

    def ending(self) -> "Ruling | None":
        return self.rulings.filter(content__do="end").last()

    def interruption(self) -> "Ruling | None":
        return self.rulings.filter(content__do=INTERRUPT["do"]).last()

    def draft(self) -> "Draft | None":
        """The result that stands: under review, or published."""
        resolved = self.status in (self.Status.REVIEW, self.Status.PUBLISHED)
        return self.drafts.latest("number") if resolved else None


class Submission(models.Model):
    """One revision of what a seat sends for a turn. It is never changed: a change is a new revision."""

    class Source(models.TextChoices):
        PLAYER = "player"
        #: Entered for the player by a GM.
        GM = "gm"
        BOT = "bot"
        #: What was last sent, without its ready mark: the turn has opened again. Or, as revision 1, what
        #: was carried over from a turn that a ruling interrupted.
        KEPT = "kept"
        #: What was last sent, fitted to a corrected turn: with new codes, and less what is illegal.
        PRUNED = "pruned"
        #: The GM dropped the orders of a player who has left. It does what sending nothing does.
        DROPPED = "dropped"

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="submissions")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="submissions")
    revision = models.PositiveIntegerField()
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    source = models.CharField(max_length=8, choices=Source, default=Source.PLAYER)
    content = models.JSONField()
    public = models.JSONField(default=dict)
    #: Free text for the GM, which the rules never see.
    request = models.TextField(blank=True)
    #: The player's message, if this revision was read from one.
    message = models.TextField(blank=True)
    ready = models.BooleanField(default=False)
    salt = models.CharField(max_length=64, blank=True)
    #: A hash of the request as it came, by which a repeated one is known.
    digest = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["turn", "seat", "revision"], name="revision_unique")]

    def __str__(self) -> str:
        return f"revision {self.revision}"

    @property
    def dropped(self) -> bool:
        return self.source == self.Source.DROPPED

    @property
    def final(self) -> bool:
        """Everybody has heard it, so its player cannot change it, and it stays ready."""
        return bool(self.public) and self.turn.number > 0

    def origin(self) -> "Submission":
        """This revision as it was before the site unmarked or pruned it, or as it was carried over."""
        earlier = self.turn.submissions.filter(seat=self.seat_id, revision__lte=self.revision)
        sent = ~models.Q(source__in=[self.Source.KEPT, self.Source.PRUNED]) | models.Q(revision=1)
        return earlier.filter(sent).latest("revision")


@cache
def _latest_revisions() -> models.QuerySet[Submission]:
    """Built once, since building it takes longer than running it. Callers filter it, which makes a copy."""
    later = Submission.objects.filter(
        turn=models.OuterRef("turn"), seat=models.OuterRef("seat"), revision__gt=models.OuterRef("revision")
    )
    return Submission.objects.filter(~models.Exists(later), seat__shelved=False).select_related("seat")


class Ruling(Signed):
    """A GM's change to a turn: an input to the rules, with an author and a reason."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="rulings")
    content = models.JSONField()
    reason = models.CharField(max_length=500)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.reason


class DraftManager(models.Manager["Draft"]):
    def published(self, game: Game) -> models.QuerySet["Draft"]:
        """The game's record: the last draft of each published turn, in order."""
        later = self.filter(turn=models.OuterRef("turn"), number__gt=models.OuterRef("number"))
        drafts = self.filter(~models.Exists(later), turn__game=game, turn__status=Turn.Status.PUBLISHED)
        return drafts.order_by("turn__number")

    def last_snapshot(self, game: Game) -> Json | None:
        """No later than the caller's game, so that it fits the turn that the caller has read."""
        record = self.published(game).filter(turn__number__lt=game.turns_published)
        return record.values_list("snapshot", flat=True).last()


class Draft(models.Model):
    """One resolution of a turn. A published turn's last draft is its record, and is never recomputed."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="drafts")
    number = models.PositiveIntegerField()
    rules_version = models.PositiveIntegerField()
    #: The revision that ran for each seat, the rulings, and the game's settings at the time.
    inputs = models.JSONField()
    # The rest are the fields of `gm.contract.rules.Outcome`.
    snapshot = models.JSONField()
    log = models.JSONField()
    reports = models.JSONField()
    standings = models.JSONField()
    next_phase = models.JSONField(null=True)
    void = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[DraftManager] = DraftManager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["turn", "number"], name="draft_number_unique")]

    def __str__(self) -> str:
        return f"draft {self.number}"


class Report(models.Model):
    """What a seat was told of a turn. Made only by publishing, so a player's page never reads a draft."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="reports")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="reports")
    events = models.JSONField()
    #: The GM's prose: for everybody, for this seat alone, and in answer to its request.
    news = models.TextField(blank=True)
    note = models.TextField(blank=True)
    answer = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["turn", "seat"], name="one_report_a_turn")]

    def __str__(self) -> str:
        return f"report on {self.turn}"
