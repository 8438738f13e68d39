"""The points of a finished game (S9, S10)."""

from dataclasses import dataclass

from mafia.rules.state import Table


@dataclass(frozen=True)
class Score:
    result: float = 0
    best_move: float = 0
    best_player: float = 0

    @property
    def total(self) -> float:
        return round(self.result + self.best_move + self.best_player, 6)


def may_be_best(table: Table) -> list[int]:
    players = sorted(table.players.items())
    return [seat for seat, player in players if player.role != "sheriff" and not player.disqualified]


def scores(table: Table, best_player: int | None = None) -> dict[int, Score]:
    return {seat: _score(table, seat, seat == best_player) for seat in sorted(table.players)}


def _score(table: Table, seat: int, best: bool) -> Score:
    player, points = table.players[seat], table.settings.points.model_dump()
    if player.disqualified:
        return Score()
    result = "win" if table.winner == player.team else "loss"
    blacks = sum(table.players[each].team == "mafia" for each in player.best_move)
    named = {3: "three", 2: "two"}.get(blacks)
    return Score(
        result=0 if table.winner == "draw" else points[f"{player.role}_{result}"],
        best_move=points[f"{player.role}_{named}"] if named and player.team == "town" else 0,
        best_player=points["best_player"] if best and seat in may_be_best(table) else 0,
    )
