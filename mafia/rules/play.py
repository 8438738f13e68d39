"""One phase being resolved: the state as it changes, and what is told to whom."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from gm.contract.rules import Json
from mafia.rules.options import Options
from mafia.rules.roles import Cause
from mafia.rules.state import Exit, State, Winner
from mafia.rules.validation import split_legal

#: What each seat sent, by its number.
Sent = Mapping[int, Json]
#: An illegal one of these is a void vote; any other is a rejected action.
_VOTES = ("vote", "accuse", "remove_all")


class Play:
    def __init__(self, state: State) -> None:
        self.state = state.model_copy(deep=True)
        #: Events and exits bear the time of this phase, even after the state has moved to the next.
        self.day, self.night = state.day, state.night
        self.events: list[Json] = []

    def log(self, code: str, /, **data: Any) -> None:
        """Records an event for the GM alone."""
        self._add(code, [], data)

    def tell(self, seats: Iterable[int], code: str, /, **data: Any) -> None:
        self._add(code, sorted(seats), data)

    def announce(self, code: str, /, **data: Any) -> None:
        self._add(code, "all", data)

    def _add(self, code: str, to: list[int] | Literal["all"], data: Json) -> None:
        self.events.append({"code": code, "day": self.day, "night": self.night, "data": data, "to": to})

    def report(self, seat: int) -> list[Json]:
        heard = (event for event in self.events if event["to"] == "all" or seat in event["to"])
        return [event | {"to": "all" if event["to"] == "all" else [seat]} for event in heard]

    def legal(self, seat: int, options: Options, content: Json) -> Json:
        """The legal part of a submission. The rest is logged as void or rejected."""
        legal, problems = split_legal(options, content)
        for problem in problems:
            key = problem.path[0]
            self.log("void" if key in _VOTES else "rejected", seat=seat, key=key, why=problem.code)
        return legal

    def go(self, step: str, speakers: Iterable[int] = ()) -> None:
        if not self.state.winner:
            self.state.step, self.state.speakers, self.state.muted = step, list(speakers), []

    def leave(self, causes: Mapping[int, Cause]) -> None:
        """Removes seats together, and checks for victory once. The caller announces the exits first."""
        state = self.state
        for seat, cause in sorted(causes.items()):
            player = state.players[seat]
            player.exit = Exit(day=self.day, night=self.night, cause=cause)
            self.log("exit", seat=seat, cause=cause, role=player.role)
            player.shown = "role" if cause == "special_vote" else state.settings.reveal
            if player.shown != "none":
                role = player.role if player.shown == "role" else None
                self.announce("shown", seat=seat, team=player.team, role=role)
        state.candidates = [seat for seat in state.candidates if seat not in causes]
        state.speakers = [seat for seat in state.speakers if seat not in causes]
        if not state.mafia:
            self.end("town", "no_mafia")
        elif 2 * len(state.mafia) >= len(state.living):
            self.end("mafia", "parity")

    def end(self, winner: Winner, why: str) -> None:
        state = self.state
        state.winner, state.speakers, state.muted, state.candidates = winner, [], [], []
        roles = [[seat, player.role] for seat, player in sorted(state.players.items())]
        self.announce("over", winner=winner, why=why, roles=roles)

    def meet(self) -> None:
        """The living mafia see one another. Each is told only when there is somebody new to him."""
        state, mafia = self.state, self.state.mafia
        news = [seat for seat in mafia if not set(mafia) <= set(state.players[seat].allies)]
        for seat in news:
            state.players[seat].allies = sorted({*state.players[seat].allies, *mafia})
        if news:
            self.tell(news, "met", members=[[seat, state.players[seat].role] for seat in mafia])

    def dawn(self, causes: Mapping[int, Cause]) -> None:
        """Everybody learns who left and not why (B11), and quiet nights may make a draw (S11)."""
        state = self.state
        self.announce("dawn", left=sorted(causes))
        self.leave(causes)
        if state.winner:
            return
        last_exit = max((player.exit.day for player in state.players.values() if player.exit), default=0)
        if 0 < state.settings.draw_after <= state.day - last_exit:
            self.end("draw", "quiet")
        else:
            state.day += 1
