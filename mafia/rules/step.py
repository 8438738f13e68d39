"""The kinds of phase that both games are made of."""

from collections.abc import Callable
from dataclasses import dataclass

from gm.contract.limits import MAX_PROSE
from gm.contract.rules import Json
from mafia.rules.options import Options, Text
from mafia.rules.play import Play, Sent
from mafia.rules.state import State


def _nothing(state: State, seat: int) -> Options:
    return {}


def _never_skip(play: Play) -> None:
    pass


def _living(state: State) -> list[int]:
    return state.living


@dataclass(frozen=True)
class SealedStep:
    """A vote, a night or a secret choice: what is sent stays hidden, and can be changed, until it closes."""

    #: Gets what is legal of each actor's submission, and moves to the next step.
    close: Callable[[Play, Sent], None]
    options: Callable[[State, int], Options] = _nothing
    actors: Callable[[State], list[int]] = _living
    #: Moves on if there is nothing to decide, be it from the start or after a disqualification.
    skip: Callable[[Play], None] = _never_skip
    #: Whether to hide who has confirmed, since that could give away a role.
    secret: bool = False

    def offered(self, state: State, seat: int) -> Options:
        return self.options(state, seat) if seat in self.actors(state) else {}

    def run(self, play: Play, sent: Sent, interrupted: bool) -> None:
        if not interrupted:
            state = play.state
            legal = {seat: play.legal(seat, self.offered(state, seat), sent[seat]) for seat in sorted(sent)}
            self.close(play, {seat: legal.get(seat, {}) for seat in self.actors(state)})


@dataclass(frozen=True)
class SpokenStep:
    """Speeches by `State.speakers`. A post is public at once, and final."""

    #: Each speaker's time at a live table.
    seconds: int
    #: Moves to the next step once all have spoken.
    then: Callable[[Play], None]
    #: What a speaker may do besides speaking, and its effect.
    options: Callable[[State, int], Options] = _nothing
    act: Callable[[Play, int, Json], None] | None = None
    #: Moves on if the speeches have lost their point.
    skip_if_needless: Callable[[Play], None] = _never_skip
    secret = False

    def actors(self, state: State) -> list[int]:
        return state.speakers[:1] if state.in_turn else list(state.speakers)

    def offered(self, state: State, seat: int) -> Options:
        if seat not in self.actors(state):
            return {}
        return {"speech": Text(0 if seat in state.muted else MAX_PROSE), **self.options(state, seat)}

    def run(self, play: Play, sent: Sent, interrupted: bool) -> None:
        """A post counts even if a ruling interrupts, but its sender keeps the floor if it has no `speech`."""
        state, actors = play.state, self.actors(play.state)
        done = [] if interrupted else list(actors)
        for seat in in_order_posted(sent):
            post = play.legal(seat, self.offered(state, seat), without_place(sent[seat]))
            if "speech" in post:
                done.append(seat)
                if seat not in state.muted:
                    play.announce("speech", seat=seat, step=state.step, text=post["speech"])
            if self.act:
                self.act(play, seat, post)
        for seat in actors:
            if seat in done and seat in state.muted:
                state.players[seat].owes_speech = False
                play.announce("muted", seat=seat)
        state.speakers = [seat for seat in state.speakers if seat not in done]

    def skip(self, play: Play) -> None:
        step = play.state.step
        self.skip_if_needless(play)
        if play.state.step == step and not play.state.speakers:
            self.then(play)


Step = SealedStep | SpokenStep


def in_order_posted(posts: Sent) -> list[int]:
    return sorted(posts, key=lambda seat: (posts[seat].get("place", 0), seat))


def without_place(content: Json) -> Json:
    return {key: value for key, value in content.items() if key != "place"}


def open_speeches(play: Play) -> None:
    """Gives the floor to every living seat in order, from the one after the last day's opener (S3)."""
    state = play.state
    order = sorted(state.living, key=lambda seat: (seat <= state.opener, seat))
    state.opener, state.nominators, state.candidates = order[0], [], []
    play.go("speeches", order)
    state.muted = [seat for seat in order if state.players[seat].owes_speech]


def _first_day(play: Play, sent: Sent) -> None:
    play.state.day = 1
    open_speeches(play)


INTRODUCTION = SealedStep(_first_day, secret=True)
