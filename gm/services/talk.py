"""Threads: one for everybody, one for each seat with the GM, one for any set of seats. The GM reads all."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Max

from gm.models import Bookmark, Game, Message, Seat, User
from gm.services import notices
from gm.services.locking import locked

PUBLIC = "all"
#: So many seat numbers always fit a thread's key.
MAX_MEMBERS = 40


@dataclass(frozen=True)
class Thread:
    #: "all", or its seats' numbers in order, joined by hyphens.
    key: str
    seats: tuple[Seat, ...]
    length: int
    unread: int

    @property
    def concerns_gm(self) -> bool:
        """Whether it is addressed to him, and not merely open to him."""
        return len(self.seats) < 2 or any(seat.npc for seat in self.seats)


def thread_key(numbers: Iterable[int]) -> str:
    return "-".join(map(str, sorted(set(numbers)))) or PUBLIC


class Talk:
    """A game's threads as one reader has them: from a seat, or with none as the GM."""

    def __init__(self, game: Game, reader: User, seat: Seat | None) -> None:
        self.game, self.reader, self.seat = game, reader, seat
        self._lengths = dict(game.messages.values_list("thread").annotate(Max("number")))

    @cached_property
    def seats(self) -> dict[str, Seat]:
        return {str(each.number): each for each in self.game.seats.all()}

    @cached_property
    def _read(self) -> dict[str, int]:
        return dict(
            Bookmark.objects.filter(game=self.game, reader=self.reader).values_list("thread", "number")
        )

    def thread(self, key: str) -> Thread | None:
        """None if there can be no such thread, or if it is not the reader's."""
        seats = (
            () if key == PUBLIC else tuple(self.seats[each] for each in key.split("-") if each in self.seats)
        )
        if key != thread_key(seat.number for seat in seats) or len(seats) > MAX_MEMBERS:
            return None
        # Until the start a seat may be dropped and its number given to a stranger.
        if seats and (not self.game.turns_published or (self.seat and self.seat not in seats)):
            return None
        length = self._lengths.get(key, 0)
        return Thread(key, seats, length, length - self._read.get(key, 0))

    def threads(self) -> list[Thread]:
        own = [str(self.seat.number)] if self.seat and not self.seat.npc else []
        keys = dict.fromkeys([PUBLIC, *own, *sorted(self._lengths, key=lambda key: (key.count("-"), key))])
        return [thread for key in keys if (thread := self.thread(key))]

    def unread(self) -> int:
        # Every page asks, so the seats are read only if some thread has run past his bookmark.
        ahead = (self.thread(key) for key, length in self._lengths.items() if length > self._read.get(key, 0))
        return sum(thread.unread for thread in ahead if thread and (self.seat or thread.concerns_gm))

    def mark_read(self, thread: Thread, up_to: int) -> None:
        if up_to > thread.length - thread.unread:
            read = {"number": up_to}
            Bookmark.objects.update_or_create(read, game=self.game, reader=self.reader, thread=thread.key)

    def post(self, thread: Thread, text: str, form_key: str) -> None:
        with locked(self.game.pk) as game:
            # Read again: a seat may have changed hands since the page was asked for.
            seats = [each for each in game.seats.all() if not thread.seats or each in thread.seats]
            earlier = game.messages.filter(thread=thread.key)
            if not earlier.filter(author=self.reader, form_key=form_key, text=text).exists():
                message = Message.objects.create(
                    game=game,
                    thread=thread.key,
                    number=earlier.count() + 1,
                    seat=self.seat,
                    author=self.reader,
                    by_gm=self.seat is None,
                    turn=game.turns_published,
                    text=text,
                    form_key=form_key,
                )
                notices.message_received(message, seats, thread.concerns_gm)
