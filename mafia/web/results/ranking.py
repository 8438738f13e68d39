"""The rating of sport Mafia: points summed over games (S10). Pure."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from gm.contract.matching import fold, key_fold
from mafia.rules.sport.points import Score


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


@dataclass(frozen=True)
class Rank:
    place: int
    player: str
    games: int
    wins: int
    points: Decimal
    #: How many of the player's best moves scored.
    best_moves: int
    best_player: int

    @property
    def average(self) -> Decimal:
        return (self.points / self.games).quantize(Decimal("0.01"), ROUND_HALF_UP)


def ranking(results: Sequence[Result]) -> list[Rank]:
    """`results` run from the oldest game to the newest. Players with equal points share a place."""
    players = _by_player(results)
    points = {player: _points(its) for player, its in players.items()}
    ranks = [
        Rank(
            place=1 + sum(other > points[player] for other in points.values()),
            player=player,
            games=len(its),
            wins=sum(each.won for each in its),
            points=points[player],
            best_moves=sum(bool(each.score.best_move) for each in its),
            best_player=sum(each.best_player for each in its),
        )
        for player, its in players.items()
    ]
    return sorted(ranks, key=lambda rank: (rank.place, -rank.average, key_fold(rank.player)))


def _points(results: Iterable[Result]) -> Decimal:
    """Summed as decimals, so that equal sums compare equal."""
    return sum((Decimal(str(each.score.total)) for each in results), Decimal(0))


def _by_player(results: Sequence[Result]) -> dict[str, list[Result]]:
    """A name joins the account that it matches, or else its latest spelling. Two accounts never merge."""
    accounts = sorted({each.account for each in results if each.account})
    spellings = {
        fold(name): name for name in [*(each.name for each in results if not each.account), *accounts]
    }
    players: dict[str, list[Result]] = {}
    for each in results:
        player = each.account or (each.name if each.name in accounts else spellings[fold(each.name)])
        players.setdefault(player, []).append(each)
    return players
