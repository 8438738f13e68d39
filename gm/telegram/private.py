"""The conversation in a private chat. Whatever he sends gets an answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from django.conf import settings
from django.utils import translation
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from gm.contract.limits import MAX_MESSAGE, MAX_UNSENT
from gm.contract.rules import Json
from gm.games.quotas import check_length
from gm.models import Chat, ChatAccount, ChatSeat
from gm.registry import kind_of
from gm.telegram import linking, posts, ties
from gm.telegram.orders import Orders, key_of
from gm.telegram.outbox import say
from gm.telegram.updates import Message
from gm.turns.locking import Conflict, locked

#: How much of a message is quoted in the question about its game.
_QUOTED = 80

Picked = TypeVar("Picked")


def commands() -> dict[str, str]:
    return {
        "sheet": _("your turn sheet"),
        "ready": _("see your orders, and mark yourself ready"),
        "language": _("choose a language"),
        "stop": _("send no more secrets here"),
        "help": _("how to play here"),
    }


def _part(message: Message) -> Json:
    return {"id": message.message_id, "date": message.edit_date or message.date, "text": message.written}


def _among(parts: list[Json], part: Json) -> Json | None:
    return next((each for each in parts if each["id"] == part["id"]), None)


def _choice(tie: ChatSeat, part: Json) -> str:
    return key_of(tie.seat.game.slug, tie.seat.number, part)


def _picked(by_key: dict[str, Picked], key: str) -> Picked:
    if key and key in by_key:
        return by_key[key]
    raise Conflict("stale", _("That button is out of date, and did nothing. Use my latest message."))


@dataclass
class Conversation:
    """Its methods raise Conflict with what he is to be told."""

    chat: Chat

    @cached_property
    def seats(self) -> list[ChatSeat]:
        """Those in games that go on or, if there are none, the last one."""
        every = ties.seats_of(self.chat)
        return [tie for tie in every if not tie.seat.game.over] or every[-1:]

    def hear(self, message: Message) -> None:
        match message.command():
            case "start", _bot, token if token:
                self._welcome(linking.redeem(self.chat, token, private=True))
            case "sheet", _bot, _rest:
                self._sheets()
            case "ready", _bot, _rest:
                self._ready(message.date)
            case "language", _bot, _rest:
                names = [(name, f"language:{code}") for code, name in settings.LANGUAGES]
                say(self.chat, _("Language"), buttons=names)
            case "stop", _bot, _rest:
                ties.silence(self.chat)
                say(self.chat, _("No more secrets will come here. To get them again, send /sheet."))
            case None if message.text:
                self._write(_part(message))
            case None:
                say(self.chat, _("I read only text, so this was not taken."))
            case _:
                self._help()

    def hear_edit(self, message: Message) -> None:
        """Telegram also sends an edit that changes no text, such as a link's preview."""
        part, held = _part(message), self.chat.held
        tie = next((each for each in self.seats if _among(each.parts, part)), None)
        was = _among(tie.parts if tie else held, part)
        if was and was["text"] == part["text"]:
            return
        if tie and self.chat.agreed and Orders(tie).pasted:
            with self._orders(tie) as orders:
                orders.edit(part)
        elif was and not tie:
            self.chat.held = [part if each is was else each for each in held]
            self._route()
        else:
            say(self.chat, _("Editing that message changes nothing. Send the change as a new message."))

    def press(self, data: str) -> None:
        """The data need not be any button's, so it only ever picks among what this chat has."""
        action, _colon, key = data.partition(":")
        readers, held = self._readers() if self.chat.agreed else [], self.chat.held
        if action == "language" and key in dict(settings.LANGUAGES):
            self._speak(key)
        elif action == "agree" and self._is_known:
            self._agree()
        elif action == "drop":
            self._let_go([_picked({key_of(part): part for part in held}, key)])
            say(self.chat, _("Thrown away. What was saved before still stands."))
        elif action == "for":
            choices = {_choice(tie, part): (tie, [part]) for tie in readers for part in held}
            self._pass_on(*_picked(choices, key))
        else:
            with self._orders(_picked({tie.key: tie for tie in readers}, key)) as orders:
                orders.press(action)

    def _speak(self, language: str) -> None:
        self.chat.language = language
        self.chat.save(update_fields=["language"])
        translation.activate(language)
        self._help()

    @property
    def _is_known(self) -> bool:
        return bool(self.seats) or ChatAccount.objects.filter(chat=self.chat).exists()

    def _check_seated(self) -> None:
        if not self.seats:
            raise Conflict("no_seat", self._no_seat())

    def _no_seat(self) -> str:
        if self._is_known:
            return _("You have no seat in a game that is being played.")
        return _(
            "This chat has no seat in any game. Ask your GM for a link or, if you have an account, "
            "connect Telegram on the site's page of notices."
        )

    def _welcome(self, greeting: str) -> None:
        if not self.chat.agreed:
            self._warn(greeting)
            return
        say(self.chat, greeting)
        self._send_sheets(unless_sent=True)

    def _warn(self, first: str = "") -> None:
        warning = _(
            "I can send your turn sheets here. They hold your secrets, and Telegram will then hold them too: "
            "a chat with a bot has no end-to-end encryption, and shows on every device where you are "
            "signed in."
        )
        say(self.chat, first, warning, buttons=[(_("Send my sheets here"), "agree")])

    def _agree(self) -> None:
        self.chat.agreed = True
        self.chat.save(update_fields=["agreed"])
        say(self.chat, _("Each new turn sheet will come here. /help tells the rest."))
        self._send_sheets()
        if self._unasked() and self._readers():
            self._route()

    def _help(self) -> None:
        self._check_seated()
        how = _(
            "Write your orders as you would to the GM, who can read them too. I show how I have read them, "
            "and save them when you press the button. I answer every message: with no answer, it has "
            "not arrived."
        )
        listed = "\n".join(f"/{name} — {about}" for name, about in commands().items())
        games = "\n".join(posts.title_of(tie.seat) for tie in self.seats)
        say(self.chat, games, how if self._readers() else self._no_reading(), listed)

    def _sheets(self) -> None:
        self._check_seated()
        if self.chat.agreed:
            self._send_sheets()
        else:
            self._warn()

    def _send_sheets(self, unless_sent: bool = False) -> None:
        for tie in self.seats:
            posts.send_sheet(tie, unless_sent)

    def _readers(self) -> list[ChatSeat]:
        """The seats that a text could be for."""
        read = [tie for tie in self.seats if kind_of(tie.seat.game).tools.read_message]
        return [tie for tie in read if not tie.seat.out] or read[-1:]

    def _no_reading(self) -> str:
        return _("I take no moves in this game. Make them as usual: on the site, or through the GM.")

    def _check_reads(self) -> None:
        self._check_seated()
        if not self._readers():
            raise Conflict("no_reading", self._no_reading())

    def _ready(self, date: int) -> None:
        self._check_reads()
        if not self.chat.agreed:
            self._warn()
            return
        for tie in self._readers():
            try:
                with self._orders(tie) as orders:
                    orders.review(date)
            except Conflict as conflict:
                say(self.chat, posts.title_of(tie.seat), str(conflict))

    def _write(self, part: Json) -> None:
        self._check_reads()
        asked = [each for each in self.chat.held if each.get("asked")]
        self.chat.held = [*asked[-MAX_UNSENT:], *self._unasked(), part]
        check_length("".join(each["text"] for each in self._unasked()), MAX_MESSAGE)
        self._route()

    def _unasked(self) -> list[Json]:
        """A message that he was asked about goes nowhere but by its own buttons."""
        return [part for part in self.chat.held if not part.get("asked")]

    def _route(self) -> None:
        """With several games he is always asked, since a wrong guess would show his orders to another GM."""
        self._check_reads()
        if not self.chat.agreed:
            self._warn(_("Your message is kept, and not read yet."))
        elif len(self.seats) == 1:
            self._pass_on(self.seats[0], self._unasked())
        else:
            for part in self._unasked():
                self._ask_game(part)
        self.chat.save(update_fields=["held"])

    def _ask_game(self, part: Json) -> None:
        part["asked"] = True
        games = [(posts.title_of(tie.seat), f"for:{_choice(tie, part)}") for tie in self._readers()]
        none = (_("Throw it away"), f"drop:{key_of(part)}")
        quote = Truncator(part["text"]).chars(_QUOTED)
        say(self.chat, _("Which game is this for?"), quote, buttons=[*games, none])

    def _pass_on(self, tie: ChatSeat, parts: list[Json]) -> None:
        """The messages are no longer held even if the game refuses them, or they would come back later."""
        self._let_go(parts)
        try:
            with self._orders(tie) as orders:
                orders.add(parts)
        except Conflict as conflict:
            say(self.chat, posts.title_of(tie.seat), str(conflict))

    def _let_go(self, parts: list[Json]) -> None:
        self.chat.held = [part for part in self.chat.held if part not in parts]
        self.chat.save(update_fields=["held"])

    @contextmanager
    def _orders(self, tie: ChatSeat) -> Iterator[Orders]:
        with locked(tie.seat.game_id):
            # Read again: its player may have been replaced since the chat's seats were listed.
            held = ChatSeat.objects.held().filter(pk=tie.pk).first()
            if held is None:
                raise Conflict("no_seat", self._no_seat())
            yield Orders(held)
