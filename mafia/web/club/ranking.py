"""The rating of sport Mafia: points summed over games (S10). Pure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from gm.contract.matching import key_fold
from mafia.rules.sport.points import Score


class Award(NamedTuple):
    """Extra points or, below zero, a penalty."""

    pk: int
    points: Decimal
    reason: str


@dataclass(frozen=True)
class Result:
    """One seat of one game."""

    #: The player's username. Empty at a live table.
    account: str
    #: The name that he played under.
    name: str
    won: bool
    score: Score
    best_player: bool
    role: str = ""
    seat: int = 0
    awards: Sequence[Award] = ()

    @property
    def extra(self) -> Decimal:
        return sum((each.points for each in self.awards), Decimal(0))

    @property
    def points(self) -> Decimal:
        """As a decimal, so that equal sums compare equal."""
        return Decimal(str(self.score.total)) + self.extra


@dataclass
class Rank:
    player: str
    games: int
    wins: int
    points: Decimal
    #: How many of the player's best moves scored.
    best_moves: int
    best_player: int
    extra: Decimal
    #: None for a player with too few games.
    place: int | None = None

    @property
    def average(self) -> Decimal:
        return (self.points / self.games).quantize(Decimal("0.01"), ROUND_HALF_UP)


def summed(player: str, results: Sequence[Result]) -> Rank:
    return Rank(
        player=player,
        games=len(results),
        wins=sum(each.won for each in results),
        points=sum((each.points for each in results), Decimal(0)),
        best_moves=sum(bool(each.score.best_move) for each in results),
        best_player=sum(each.best_player for each in results),
        extra=sum((each.extra for each in results), Decimal(0)),
    )


def ranking(players: Mapping[str, Sequence[Result]], least: int = 1) -> list[Rank]:
    """Equal points share a place. Players with fewer than `least` games come last, and have none."""
    ranks = [summed(player, results) for player, results in players.items()]
    ranks.sort(key=lambda rank: (rank.games < least, -rank.points, -rank.average, key_fold(rank.player)))
    places: dict[Decimal, int] = {}
    for place, rank in enumerate(ranks, 1):
        if rank.games >= least:
            rank.place = places.setdefault(rank.points, place)
    return ranks
