"""All that the Telegram bot has for one reader. It is taken from the outbox, which is sent as it stands."""

from dataclasses import dataclass, field
from itertools import count

from django.utils import timezone

from gm.accounts import link_tokens
from gm.models import ChatLink, ChatMessage, Game, Seat
from gm.telegram import posts, ties
from gm.telegram.receiving import receive
from gm.telegram.updates import Update
from tests.support.secrecy.staging import undone

PRIVATE, GROUP = {"id": 1, "type": "private"}, {"id": -1, "type": "group"}


@dataclass
class Chatting:
    """He follows a link, asks for his sheet, writes each text and presses its first button."""

    #: Whether he plays through the GM, and is also in the game's group.
    as_guest: bool
    texts: list[str]
    ids: count = field(default_factory=count, repr=False)

    def __str__(self):
        return f"His letters in Telegram, {'through the GM' if self.as_guest else 'with his account'}"

    def answer(self, reader):
        self.ids = count()
        with undone():
            # His own mark may close the turn, and the rules let him learn that much.
            Game.objects.update(close_early=False)
            self._connect(reader.user)
            self._press("agree")
            for text in self.texts:
                self._write(text)
                for _label, data in ChatMessage.objects.latest("pk").buttons[:1]:
                    self._press(data)
            posts.queue_due()
            sent = ChatMessage.objects.order_by("pk").values_list("chat__number", "text", "buttons")
            return "\n".join(f"{chat} {text} {buttons}" for chat, text, buttons in sent).encode()

    def _connect(self, user):
        if not self.as_guest:
            ties.invite_account(user)
            return self._follow(PRIVATE)
        seat = user.seats.get()
        Seat.objects.filter(pk=seat.pk).update(user=None, nickname="guest")
        ties.invite_group(seat.game)
        self._follow(GROUP)
        ties.invite_seat(seat)
        self._follow(PRIVATE)
        # Every announcement that there has been is new to both.
        for tie in (seat.game.in_chat, seat.in_chat):
            tie.announced_at = seat.game.created_at.replace(year=2000)
            tie.save()
        return None

    def _follow(self, chat):
        ChatLink.objects.update(language="en")
        self._write(f"/start {link_tokens.from_nonce(ChatLink.objects.get().nonce)}", chat)

    def _write(self, text, chat=PRIVATE):
        now = int(timezone.now().timestamp())
        self._send(message={"message_id": next(self.ids), "chat": chat, "date": now, "text": text})

    def _press(self, data):
        message = {"message_id": 0, "chat": PRIVATE}
        self._send(callback_query={"id": "0", "from": {}, "message": message, "data": data})

    def _send(self, **update):
        receive(Update.model_validate({"update_id": next(self.ids), **update}))


def chats(table, worlds, thorough):
    """He aims at what is true in one of the two worlds. Only a game with a GM is played in Telegram."""
    if not table.game.mode.remote:
        return []
    if table.game.turns_published:
        aims = zip(("the analyst gets the real name of", "the rest attack"), worlds, strict=True)
        texts = [
            "\n".join(f"{order} “{code}”" for order, world in aims for code in world.get("code", ())[:1])
        ]
    else:
        texts = [f"mafia “{name}”, 1 bandit" for name in worlds[0].get("name", ())[:1]]
    texts = [*filter(None, texts), "/ready"]
    return [Chatting(as_guest, texts) for as_guest in ((True, False) if thorough else (True,))]
