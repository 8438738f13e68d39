"""The points of a finished game (S9, S10)."""

from dataclasses import dataclass

from mafia.rules.roles import Role
from mafia.rules.settings import Points
from mafia.rules.state import State
from mafia.rules.teams import team_of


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
    player = state.players[seat]
    if player.disqualified:
        return Score()
    blacks = sum(state.players[each].team == "mafia" for each in player.best_move)
    return score_of(
        state.settings.points, player.role, state.winner, blacks, best and seat in may_be_best(state)
    )


def score_of(table: Points, role: Role, winner: str | None, blacks: int, best: bool) -> Score:
    """`blacks` is how many of them the player's best move named."""
    points, team = table.model_dump(), team_of(role)
    result = "win" if winner == team else "loss"
    named = {3: "three", 2: "two"}.get(blacks)
    return Score(
        result=0 if winner == "draw" else points[f"{role}_{result}"],
        best_move=points[f"{role}_{named}"] if named and team == "town" else 0,
        best_player=table.best_player if best else 0,
    )
