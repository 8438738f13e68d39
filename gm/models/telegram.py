"""What the Telegram bot remembers. None of it is exported: it belongs to one site's bot."""

from datetime import timedelta
from typing import ClassVar

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from gm.accounts import link_tokens
from gm.models.accounts import User
from gm.models.games import Game, Seat
from gm.models.notices import Channel


class ChatLink(models.Model):
    """A deep link, good once: for an account, for a seat played through the GM, or for a game's news."""

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="chat_links")
    seat = models.OneToOneField(Seat, models.CASCADE, null=True, related_name="chat_link")
    game = models.OneToOneField(Game, models.CASCADE, null=True, related_name="chat_link")
    nonce = models.CharField(max_length=32)
    token_hash = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    #: That of the page on which it was made.
    language = models.CharField(max_length=8)

    def __str__(self) -> str:
        return f"link to Telegram until {self.expires_at}"

    @property
    def address(self) -> str | None:
        """None once it has expired, or if the site's key has changed since it was made."""
        token = link_tokens.from_nonce(self.nonce)
        if self.expires_at <= timezone.now() or link_tokens.digest(token) != self.token_hash:
            return None
        return (
            f"https://t.me/{settings.TELEGRAM_BOT_NAME}?{'startgroup' if self.game_id else 'start'}={token}"
        )


class Chat(models.Model):
    #: Telegram's id of it.
    number = models.BigIntegerField(unique=True)
    #: Its owner's name or a group's title, so that it shows who has followed a link.
    name = models.CharField(max_length=200, blank=True)
    language = models.CharField(max_length=8)
    #: He has been told that Telegram would hold his secrets, and has asked for them. Never true of a group.
    agreed = models.BooleanField(default=False)
    #: His messages that wait until he has agreed or has named their game, each as an id, a date and a text.
    #: One whose game he has been asked for is marked `asked`.
    held = models.JSONField(default=list)
    #: Nothing is sent to it before then.
    next_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class ChatAccount(models.Model):
    """A link has shown that this chat is the user's. A channel alone shows nothing: its id may be typed."""

    chat = models.OneToOneField(Chat, models.CASCADE, related_name="account")
    user = models.ForeignKey(User, models.CASCADE, related_name="chat_accounts")
    channel = models.OneToOneField(Channel, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"chat of {self.user}"


class ChatSeats(models.Manager["ChatSeat"]):
    def held(self) -> models.QuerySet["ChatSeat"]:
        """Those whose seats are still their players'."""
        through_gm = Q(account=None, seat__user=None) & ~Q(seat__nickname="")
        held = self.filter(through_gm | Q(account__user=F("seat__user")), seat__shelved=False)
        return held.select_related("chat", "seat__game", "seat__user").order_by("pk")


class ChatSeat(models.Model):
    """A seat that is played from a private chat."""

    chat = models.ForeignKey(Chat, models.CASCADE, related_name="seats")
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="in_chat")
    #: None for a seat played through the GM.
    account = models.ForeignKey(ChatAccount, models.CASCADE, null=True, related_name="+")
    #: When the turn of his last sheet opened or, at the game's end, was published.
    told_of = models.DateTimeField(null=True)
    #: Whether that sheet found the seat out of the game.
    told_out = models.BooleanField(default=False)
    #: The time of the last announcement that he has had.
    announced_at = models.DateTimeField(default=timezone.now)
    #: Whether he has ever saved anything from here.
    has_sent = models.BooleanField(default=False)
    #: A `gm.web.pasting.Pasted` that he has yet to confirm.
    pasted = models.JSONField(null=True)
    #: The messages that it was made of. They stay after saving, so that an edit of one is recognised.
    parts = models.JSONField(default=list)
    #: Names the last reading that he was shown, and is in its buttons. Empty if he threw that away.
    key = models.CharField(max_length=32, blank=True)

    objects: ClassVar[ChatSeats] = ChatSeats()

    def __str__(self) -> str:
        return f"{self.seat} in Telegram"

    @property
    def sends_orders(self) -> bool:
        return self.has_sent and self.chat.agreed

    def unconfirmed(self, turn: int) -> str:
        return str(self.pasted["message"]) if self.pasted and self.pasted["turn"] == turn else ""


class ChatGroup(models.Model):
    """A group that gets a game's public news."""

    chat = models.ForeignKey(Chat, models.CASCADE, related_name="games")
    game = models.OneToOneField(Game, models.CASCADE, related_name="in_chat")
    #: When the last turn that it has heard of was published.
    told_of = models.DateTimeField(null=True)
    announced_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"news of {self.game}"


class ChatMessage(models.Model):
    """A message of the bot that Telegram has yet to take."""

    chat = models.ForeignKey(Chat, models.CASCADE, related_name="outbox")
    #: Whose secrets it holds. It is not sent once he has lost the seat.
    seat = models.ForeignKey(ChatSeat, models.CASCADE, null=True, related_name="+")
    text = models.TextField()
    #: Each as its label and its data.
    buttons = models.JSONField(default=list)
    #: For the last part of a turn sheet: the game's edition.
    edition = models.CharField(max_length=32, blank=True)

    def __str__(self) -> str:
        return f"message to {self.chat}"


class ChatUpdate(models.Model):
    """An update that has been dealt with, in case Telegram brings it again."""

    #: Telegram keeps one for a day.
    KEPT = timedelta(days=2)

    #: The bot's id and the update's.
    key = models.CharField(max_length=48, unique=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key
