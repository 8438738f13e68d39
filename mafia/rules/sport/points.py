"""The points of a finished game (S9, S10)."""

from dataclasses import dataclass

from mafia.rules.state import State


@dataclass(frozen=True)
class Score:
    result: float = 0
    best_move: float = 0
    best_player: float = 0

    @property
    def total(self) -> float:
        return round(self.result + self.best_move + self.best_player, 6)


def may_be_best(state: State) -> list[int]:
    players = sorted(state.players.items())
    return [seat for seat, player in players if player.role != "sheriff" and not player.disqualified]


def scores(state: State, best_player: int | None = None) -> dict[int, Score]:
    return {seat: _score(state, seat, seat == best_player) for seat in sorted(state.players)}


def _score(state: State, seat: int, best: bool) -> Score:
    player, points = state.players[seat], state.settings.points.model_dump()
    if player.disqualified:
        return Score()
    result = "win" if state.winner == player.team else "loss"
    blacks = sum(state.players[each].team == "mafia" for each in player.best_move)
    named = {3: "three", 2: "two"}.get(blacks)
    return Score(
        result=0 if state.winner == "draw" else points[f"{player.role}_{result}"],
        best_move=points[f"{player.role}_{named}"] if named and player.team == "town" else 0,
        best_player=points["best_player"] if best and seat in may_be_best(state) else 0,
    )
