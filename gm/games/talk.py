"""Threads: one for everybody, one for each seat with the GM, and one for any set of seats or else the
game's own rooms. The GM reads all.
"""

from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import Max, QuerySet

from gm.contract.limits import MAX_MEMBERS, MAX_PROSE
from gm.games import log
from gm.games.forerunners import Forerunners
from gm.games.quotas import check_length
from gm.models import Bookmark, Game, Message, Seat, User
from gm.notifications import notices
from gm.registry import Room, kind_of
from gm.turns.locking import Conflict, locked

PUBLIC = "all"
#: What its column holds. Only seats with very high numbers can pass it.
_LONGEST_KEY = 200


@dataclass(frozen=True)
class Thread:
    #: "all", a room's key, or its seats' numbers in order, joined by hyphens.
    key: str
    seats: tuple[Seat, ...]
    #: The number of the last message, and how many there are. They differ for a seat's later player.
    length: int
    count: int
    unread: int
    room: Room | None = None

    def shut_for(self, seat: Seat | None) -> str:
        """Why the seat cannot write in it now; empty if it can."""
        return self.room.shut if self.room and seat and seat.number not in self.room.writers else ""

    def is_read_by(self, seat: Seat) -> bool:
        return seat.number in self.room.readers if self.room else not self.seats or seat in self.seats

    @property
    def concerns_gm(self) -> bool:
        """Whether it is addressed to the GM, and not merely open to him."""
        return (
            self.key == PUBLIC
            or len(self.seats) == 1
            or any(seat.npc or seat.through_gm for seat in self.seats)
        )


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

    @cached_property
    def _rooms(self) -> dict[str, Room]:
        rooms = kind_of(self.game).customs.rooms
        return {room.key: room for room in rooms(self.game)} if rooms else {}

    @property
    def is_free(self) -> bool:
        """Whether any seats may talk in private."""
        return not kind_of(self.game).customs.rooms

    def thread(self, key: str) -> Thread | None:
        """None if there can be no such thread, or if it is not the reader's."""
        room = self._rooms.get(key)
        seats = () if room or key == PUBLIC else self._members(key)
        if seats is None:
            return None
        numbers: Sequence[int] = range(1, self._lengths.get(key, 0) + 1)
        if numbers and self._is_with_gm(key):
            numbers = list(self.messages(key).values_list("number", flat=True))
        unread = len(numbers) - bisect(numbers, self.read_up_to(key))
        thread = Thread(key, seats, numbers[-1] if numbers else 0, len(numbers), unread, room)
        return thread if self.seat is None or thread.is_read_by(self.seat) else None

    def _is_with_gm(self, key: str) -> bool:
        return self.seat is not None and key == str(self.seat.number)

    def messages(self, key: str) -> QuerySet[Message]:
        """The messages of one of the reader's threads, in order."""
        said = self.game.messages.filter(thread=key).select_related("seat", "author").order_by("number")
        return Forerunners(self.seat).messages(said) if self.seat and self._is_with_gm(key) else said

    def readable(self) -> QuerySet[Message]:
        """The messages of all his threads."""
        said = self.game.messages.none()
        for thread in self.threads():
            said |= self.messages(thread.key)
        return said

    def read_up_to(self, key: str) -> int:
        return self._read.get(key, 0)

    def _members(self, key: str) -> tuple[Seat, ...] | None:
        seats = tuple(self.seats[each] for each in key.split("-") if each in self.seats)
        fits = len(seats) <= (MAX_MEMBERS if self.is_free else 1) and len(key) <= _LONGEST_KEY
        if key != thread_key(seat.number for seat in seats) or not fits:
            return None
        # Until the start a seat may be dropped and its number given to a stranger.
        return seats if self.game.turns_published else None

    def threads(self) -> list[Thread]:
        own = [str(self.seat.number)] if self.seat and not self.seat.npc else []
        keys = dict.fromkeys(
            [PUBLIC, *self._rooms, *own, *sorted(self._lengths, key=lambda key: (key.count("-"), key))]
        )
        return [thread for key in keys if (thread := self.thread(key))]

    def unread(self) -> int:
        # Every page asks, so the seats are read only if some thread has run past his bookmark.
        ahead = (self.thread(key) for key, length in self._lengths.items() if length > self._read.get(key, 0))
        return sum(thread.unread for thread in ahead if thread and (self.seat or thread.concerns_gm))

    def mark_read(self, thread: Thread, up_to: int) -> None:
        if up_to > self.read_up_to(thread.key):
            read = {"number": up_to}
            Bookmark.objects.update_or_create(read, game=self.game, reader=self.reader, thread=thread.key)

    def post(self, thread: Thread, text: str, form_key: str) -> None:
        """Raises Conflict in a room that is shut, and for a text that is too long."""
        check_length(text, MAX_PROSE)
        with locked(self.game.pk) as game:
            earlier = game.messages.filter(thread=thread.key)
            if earlier.filter(author=self.reader, form_key=form_key, text=text).exists():
                return
            # Read again: a room may have shut, or a seat changed hands, since the page was asked for.
            if thread.room:
                thread = replace(thread, room=Talk(game, self.reader, self.seat)._rooms.get(thread.key))
            if shut := thread.shut_for(self.seat):
                raise Conflict("shut", shut)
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
            readers = filter(thread.is_read_by, game.seats.all())
            notices.message_received(message, readers, thread.concerns_gm, personal=bool(thread.seats))


def remove(game: Game, key: str, number: int, by: User) -> None:
    """Remove a message's words. It keeps its place, so that readers see that one was there."""
    with locked(game.pk) as game:
        if game.messages.filter(thread=key, number=number).exclude(text="").update(text=""):
            log.record(game, by, "message_removed")
