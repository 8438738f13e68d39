"""The kinds of phase that both games are made of."""

from collections.abc import Callable
from dataclasses import dataclass

from gm.contract.limits import MAX_PROSE
from gm.contract.rules import Json
from mafia.rules.options import Options, Words
from mafia.rules.play import Play, Sent
from mafia.rules.state import Table


def _nothing(table: Table, seat: int) -> Options:
    return {}


def _held(play: Play) -> None:
    pass


def _living(table: Table) -> list[int]:
    return table.living


@dataclass(frozen=True)
class Sealed:
    """A vote, a night or a secret choice: what is sent stays hidden, and can be changed, until it closes."""

    #: Gets what is legal of each actor's submission, and moves the table on.
    close: Callable[[Play, Sent], None]
    options: Callable[[Table, int], Options] = _nothing
    actors: Callable[[Table], list[int]] = _living
    #: Moves the table on if there is nothing to decide, be it from the start or after a disqualification.
    skip: Callable[[Play], None] = _held
    #: Who has confirmed is a secret, since it could give away a role.
    secret: bool = False

    def offered(self, table: Table, seat: int) -> Options:
        return self.options(table, seat) if seat in self.actors(table) else {}

    def run(self, play: Play, sent: Sent, interrupted: bool) -> None:
        if not interrupted:
            table = play.table
            legal = {seat: play.legal(seat, self.offered(table, seat), sent[seat]) for seat in sorted(sent)}
            self.close(play, {seat: legal.get(seat, {}) for seat in self.actors(table)})


@dataclass(frozen=True)
class Spoken:
    """Speeches by `Table.speakers`. A post is public at once, and final."""

    #: Each speaker's time at a live table.
    seconds: int
    #: Moves the table on once all have spoken.
    then: Callable[[Play], None]
    #: What a speaker may do besides speaking, and its effect.
    options: Callable[[Table, int], Options] = _nothing
    act: Callable[[Play, int, Json], None] | None = None
    #: Moves the table on if the speeches have lost their point.
    moot: Callable[[Play], None] = _held
    secret = False

    def actors(self, table: Table) -> list[int]:
        return table.speakers[:1] if table.in_turn else list(table.speakers)

    def offered(self, table: Table, seat: int) -> Options:
        if seat not in self.actors(table):
            return {}
        return {"speech": Words(0 if seat in table.muted else MAX_PROSE), **self.options(table, seat)}

    def run(self, play: Play, sent: Sent, interrupted: bool) -> None:
        """A post counts even if a ruling interrupts. One with no `speech` then leaves him the floor."""
        table, actors = play.table, self.actors(play.table)
        done = [] if interrupted else list(actors)
        for seat in in_order_posted(sent):
            post = play.legal(seat, self.offered(table, seat), without_place(sent[seat]))
            if "speech" in post:
                done.append(seat)
                if seat not in table.muted:
                    play.announce("speech", seat=seat, step=table.step, text=post["speech"])
            if self.act:
                self.act(play, seat, post)
        for seat in actors:
            if seat in done and seat in table.muted:
                table.players[seat].owes_speech = False
                play.announce("muted", seat=seat)
        table.speakers = [seat for seat in table.speakers if seat not in done]

    def skip(self, play: Play) -> None:
        step = play.table.step
        self.moot(play)
        if play.table.step == step and not play.table.speakers:
            self.then(play)


Step = Sealed | Spoken


def in_order_posted(posts: Sent) -> list[int]:
    return sorted(posts, key=lambda seat: (posts[seat].get("place", 0), seat))


def without_place(content: Json) -> Json:
    return {key: value for key, value in content.items() if key != "place"}


def open_speeches(play: Play) -> None:
    """Every living seat in order, from the one after the last day's opener (S3)."""
    table = play.table
    order = sorted(table.living, key=lambda seat: (seat <= table.opener, seat))
    table.opener, table.nominators, table.candidates = order[0], [], []
    play.go("speeches", order)
    table.muted = [seat for seat in order if table.players[seat].owes_speech]


def _first_day(play: Play, sent: Sent) -> None:
    play.table.day = 1
    open_speeches(play)


INTRODUCTION = Sealed(_first_day, secret=True)
