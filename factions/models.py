"""The published world, with the fields of `rules.world`, and what players write for themselves.

Only `store` and `rows` touch the world, and only `notes` and the archive what players write.
"""

from django.db import models
from django.db.models import F, Q

from gm.models import Game, Seat, User


class Faction(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    seat = models.PositiveIntegerField()
    name = models.TextField()
    kind = models.CharField(max_length=16)
    coins = models.BigIntegerField(default=0)
    npc = models.BooleanField(default=False)
    out = models.BooleanField(default=False)
    defence = models.CharField(max_length=16, default="kill")
    #: A code; blank for nobody.
    receiver = models.TextField(blank=True)
    #: Orders, as in a submission.
    kept = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "seat"], name="one_faction_a_seat"),
            models.UniqueConstraint(fields=["game", "name"], name="faction_name_unique"),
            models.CheckConstraint(condition=Q(coins__gte=0), name="coins_not_negative"),
            models.CheckConstraint(
                condition=Q(kind__in=["sect", "mafia", "police"]), name="faction_kind_known"
            ),
        ]

    def __str__(self) -> str:
        return self.name


class Character(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    faction = models.ForeignKey(Faction, models.CASCADE, related_name="characters")
    code = models.TextField()
    name = models.TextField()
    class_key = models.TextField()
    #: Blank while the character lives.
    fate = models.CharField(max_length=16, blank=True)
    former = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "code"], name="character_code_unique"),
            models.UniqueConstraint(fields=["game", "name"], name="character_name_unique"),
        ]

    def __str__(self) -> str:
        return self.code


class Sponsor(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    faction = models.ForeignKey(Faction, models.CASCADE, related_name="sponsors")
    code = models.TextField()
    lost = models.BooleanField(default=False)
    former = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "code"], name="sponsor_code_unique")]

    def __str__(self) -> str:
        return self.code


class Notebook(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    label = models.TextField()
    carrier = models.ForeignKey(Character, models.CASCADE, null=True, related_name="notebooks")
    hidden_by = models.ForeignKey(Faction, models.CASCADE, null=True, related_name="hidden_notebooks")
    #: The codes of those who hid the notebook.
    hiders = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "label"], name="notebook_unique"),
            models.CheckConstraint(
                condition=Q(carrier__isnull=False, hidden_by=None) | Q(carrier=None, hidden_by__isnull=False),
                name="notebook_in_one_place",
            ),
        ]

    def __str__(self) -> str:
        return self.label


class Captive(models.Model):
    character = models.OneToOneField(Character, models.CASCADE, related_name="captivity")
    holder = models.ForeignKey(Faction, models.CASCADE, related_name="captives")
    #: The captive's own faction again, because a constraint cannot look into another table.
    home = models.ForeignKey(Faction, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.CheckConstraint(condition=~Q(holder=F("home")), name="captive_of_another")]

    def __str__(self) -> str:
        return f"{self.character} held by {self.holder}"


class Crime(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    turn = models.PositiveIntegerField()
    offence = models.CharField(max_length=16)
    victim = models.TextField()
    #: The culprits' codes.
    culprits = models.JSONField()
    loser = models.ForeignKey(Faction, models.CASCADE, null=True, related_name="+")
    notebook = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.offence}: {self.victim}"


class Lead(models.Model):
    faction = models.ForeignKey(Faction, models.CASCADE, related_name="leads")
    turn = models.PositiveIntegerField()
    source = models.CharField(max_length=32)
    what = models.CharField(max_length=32)
    about = models.TextField()
    value = models.TextField(blank=True)
    confirmed = models.BooleanField()
    lie = models.BooleanField(default=False)
    instead_of = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=~Q(confirmed=True, lie=True), name="no_confirmed_lie")
        ]

    def __str__(self) -> str:
        return f"{self.what}: {self.about}"


class Listing(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    turn = models.PositiveIntegerField()
    sort = models.CharField(max_length=8)
    added = models.JSONField()
    struck = models.JSONField()

    def __str__(self) -> str:
        return f"{self.sort}s of turn {self.turn}"


class Note(models.Model):
    """A player's private text. Like hearsay it belongs to his seat, and is not part of the world."""

    class Kind(models.TextChoices):
        LABEL = "label"
        NOTE = "note"

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=8, choices=Kind)
    #: A code or a faction's name, folded; blank for his general notes.
    subject = models.TextField(blank=True)
    #: The subject as he spelled it, for a note that has no file to stand in. It may be blank.
    title = models.TextField(blank=True)
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "kind", "subject"], name="one_note_a_subject")]

    def __str__(self) -> str:
        return f"{self.kind} on {self.subject}"


class Hearsay(models.Model):
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    turn = models.PositiveIntegerField()
    #: Who told the player, in his own words; or the name of the faction that sent it.
    source = models.TextField(blank=True)
    #: Whether another faction sent it (12.4). The GM has then been able to read it as talk.
    received = models.BooleanField(default=False)
    what = models.CharField(max_length=32)
    about = models.TextField()
    value = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.what}: {self.about}"


class Trial(models.Model):
    """An account's latest bot games under rules that it wanted to try. Only `trials` writes it."""

    owner = models.OneToOneField(User, models.CASCADE, related_name="+")
    #: A digest of the rules and the line-up.
    key = models.CharField(max_length=64)
    games = models.PositiveIntegerField()
    #: Which of the site's few places for a running trial it has. None once it is over.
    slot = models.PositiveSmallIntegerField(null=True, unique=True)
    started_at = models.DateTimeField()
    stored_at = models.DateTimeField()
    scores = models.JSONField(default=list)
    failed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"trial {self.key}"

    @property
    def running(self) -> bool:
        return self.slot is not None
