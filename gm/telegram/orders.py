"""A seat's orders as text: shown as they were read, and saved by a button."""

import json
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from functools import cached_property

from django.utils.translation import gettext as _

from gm.accounts import link_tokens
from gm.contract.limits import MAX_MESSAGE
from gm.contract.rules import Json, Refused
from gm.games.quotas import check_length
from gm.models import ChatSeat, Turn
from gm.registry import kind_of
from gm.telegram.outbox import Button, confide, say
from gm.telegram.posts import as_text, request_for, title_of
from gm.turns.locking import Conflict
from gm.turns.submitting import Sending, submit
from gm.web.pasting import Pasted, Understood
from gm.wording.turns import word_turn


def key_of(*named: object) -> str:
    """Short enough for a button's data."""
    return link_tokens.digest(json.dumps(named, sort_keys=True, default=str))[:32]


@dataclass
class Orders:
    """Use it under the game's lock. Its methods raise Conflict with what the player is to be told."""

    tie: ChatSeat

    @cached_property
    def turn(self) -> Turn:
        return Turn.current(self.tie.seat.game)

    @property
    def pasted(self) -> Pasted | None:
        kept = self.tie.pasted
        return Pasted(**kept) if kept and kept["turn"] == self.turn.number else None

    def add(self, parts: list[Json]) -> None:
        """Orders go after those that are not saved yet. A founding is always written whole."""
        self._check_open(parts[-1]["date"])
        first = self.pasted if self.turn.number else None
        if first is None or not first.message:
            self._start(parts if self.turn.number else parts[-1:])
            return
        more = "".join(f"\n\n{part['text']}" for part in parts if not first.ends_with(part["text"]))
        self.tie.parts = [*self.tie.parts, *parts]
        self._show(replace(first, message=first.message + more, text=first.text + more))

    def review(self, date: int) -> None:
        """The orders as they stand, so that he can mark himself ready without writing any."""
        self._check_open(date)
        if self.pasted:
            self._show(self.pasted)
        else:
            self._start([])

    def edit(self, part: Json) -> None:
        self._check_open(part["date"])
        self._start([part if each["id"] == part["id"] else each for each in self.tie.parts])

    def press(self, action: str) -> None:
        """A button of the last reading that he was shown."""
        if not self.tie.pasted:
            raise Conflict("saved", _("This is saved already."))
        if action == "discard":
            self.tie.pasted, self.tie.key = None, ""
            self.tie.save(update_fields=["pasted", "key"])
            say(self.tie.chat, _("Thrown away. What was saved before still stands."))
            return
        if not (pasted := self.pasted):
            raise Conflict("closed", _("That was for another turn, so it was not saved."))
        self._check_open()
        understood = self._read(pasted)
        choices = {str(place): new for place, (_label, new) in enumerate(understood.choices)}
        if self._key(pasted, understood) != self.tie.key:
            say(self.tie.chat, _("Not saved yet: the orders have changed. Check them, and save again."))
            self._show(pasted)
        elif action in ("ready", "save") and understood.content is not None:
            self._save(understood.content, understood.pasted, action == "ready" or not self.turn.number)
        elif action == "last":
            self._start(self.tie.parts[-1:])
        else:
            self._show(choices.get(action, pasted))

    def _check_open(self, date: int = 0) -> None:
        """`date` is when he wrote. A turn may wait past its deadline, but only for what came in time."""
        seat, turn = self.tie.seat, self.turn
        if seat.game.over or not turn.is_for(seat):
            raise Conflict("no_part", _("You have no part in this turn, so this was not saved."))
        late = turn.deadline and turn.overdue and datetime.fromtimestamp(date, UTC) > turn.deadline
        if late or not turn.takes_orders_from(seat):
            raise Conflict("closed", _("The turn takes no orders now, so this was not saved."))

    def _start(self, parts: list[Json]) -> None:
        text = "\n\n".join(part["text"] for part in parts)
        self.tie.parts = parts
        self._show(Pasted(self.turn.number, text, text))

    def _read(self, pasted: Pasted) -> Understood:
        seat = self.tie.seat
        read = kind_of(seat.game).tools.read_message
        assert read
        return read(request_for(seat), seat, self.turn, pasted)

    def _revision(self) -> int:
        saved = self.turn.submission_of(self.tie.seat)
        return saved.revision if saved else 0

    def _key(self, pasted: Pasted, understood: Understood) -> str:
        seat = self.tie.seat
        where = seat.game.slug, seat.number, self.turn.opened_at, self._revision()
        return key_of(*where, asdict(pasted), understood.content)

    def _show(self, pasted: Pasted) -> None:
        check_length(pasted.message, MAX_MESSAGE)
        tie, understood = self.tie, self._read(pasted)
        tie.pasted, tie.key = asdict(pasted), self._key(pasted, understood)
        tie.save(update_fields=["pasted", "parts", "key"])
        buttons = [(label, f"{action}:{tie.key}") for label, action in self._buttons(understood)]
        confide(tie, as_text(understood.html), buttons)

    def _buttons(self, understood: Understood) -> list[Button]:
        saving = [(_("Save, and I am ready"), "ready")] if self.turn.number else []
        return [
            *([*saving, (_("Save"), "save")] if understood.content is not None else []),
            *((label, str(place)) for place, (label, _new) in enumerate(understood.choices)),
            *([(_("Read only my last message"), "last")] if self.tie.parts[1:] else []),
            (_("Throw it away"), "discard"),
        ]

    def _save(self, content: Json, pasted: Pasted, ready: bool) -> None:
        tie, seat, turn = self.tie, self.tie.seat, self.turn
        # Before it is sent, since the turn may be waiting for nothing but this confirmation.
        tie.pasted, tie.has_sent = None, True
        tie.save(update_fields=["pasted", "has_sent"])
        sending = Sending(turn.number, self._revision(), content, ready, "", pasted.request, pasted.message)
        try:
            submit(seat, seat.user, sending)
        except Refused as refused:
            raise Conflict(
                "refused", " ".join(map(kind_of(seat.game).wording.problem, refused.problems))
            ) from None
        if not turn.number:
            done = _("Saved. Until the game starts, a new message can replace it.")
        elif ready:
            done = _("Saved, and you are marked ready.")
        else:
            done = _("Saved. When you have nothing to add, send /ready.")
        say(tie.chat, f"✅ {title_of(seat)} · {word_turn(seat.game, turn.number)}", done)
