from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.db import models

from gm.contract.matching import as_seen, find, tidy

MAX_NAME = 40


def name_key(name: str) -> str:
    """What makes two names the same. The databases differ on the letter case of Cyrillic, so we fold it."""
    return tidy(as_seen(name))


class UserManager(auth.UserManager["User"]):
    def named(self, name: str) -> "User | None":
        """Of several namesakes, the one whose spelling is nearest."""
        namesakes = {user.username: user for user in self.filter(key=name_key(name)).order_by("namesake")}
        return namesakes.get(find(name, namesakes) or next(iter(namesakes), ""))

    def get_by_natural_key(self, username: str | None) -> "User":
        if user := self.named(username or ""):
            return user
        raise self.model.DoesNotExist


class User(auth.AbstractUser):
    username = models.CharField(max_length=MAX_NAME, unique=True)
    key = models.TextField(editable=False)
    #: 0, but for accounts whose names came to count as the same after they were made.
    namesake = models.PositiveIntegerField(default=0, editable=False)
    #: Blank until he chooses one; till then his browser decides.
    language = models.CharField(max_length=8, blank=True)
    #: Blank until he chooses one; till then his device decides.
    time_zone = models.CharField(max_length=64, blank=True)

    #: The causes of notices that he does not want sent to his channels.
    muted = models.JSONField(default=list, blank=True)
    #: Whether he wants the notices of a game in which he is out.
    follows_when_out = models.BooleanField(default=False, db_default=False)
    #: A channel of his has stopped, or a service of his site, since he last opened his notices.
    unseen_trouble = models.BooleanField(default=False, db_default=False)

    #: He made the account to apply to a game, and no GM has let him in yet.
    guest = models.BooleanField(db_default=False, default=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta(auth.AbstractUser.Meta):  # type: ignore[name-defined,misc]  # The stubs lack it.
        constraints = [models.UniqueConstraint(fields=["key", "namesake"], name="one_account_a_name")]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = name_key(self.username)
        # Django sets this for a new password, by whatever page or command, and not when it rehashes the old.
        new_password = self.pk and getattr(self, "_password", None) is not None
        super().save(*args, **kwargs)
        # API tokens and chats end like sessions: whoever knew the old password may have made one.
        if new_password:
            self.tokens.all().delete()
            # The chat's tie goes with its channel.
            self.channels.filter(pk__in=self.chat_accounts.values("channel")).delete()
            self.chat_links.all().delete()


class Signed(models.Model):
    """Something that a person wrote or did in a game."""

    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    #: Stands for the author in an imported game, where he has no account.
    author_name = models.CharField(max_length=MAX_NAME, blank=True)

    class Meta:
        abstract = True

    @property
    def signature(self) -> str:
        return self.author.username if self.author else self.author_name


class SetUpLink(models.Model):
    """The link that creates the first GM."""

    token_hash = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    used_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"set-up link until {self.expires_at}"
