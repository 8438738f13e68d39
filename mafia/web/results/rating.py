"""Which of a GM's games his rating counts, and what each gave its players."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

from django.db.models import F, QuerySet

from gm.games.modes import SANDBOX
from gm.models import Draft, Game, Seat, User
from mafia.rules.roles import SPORT
from mafia.rules.sport.points import may_be_best, scores
from mafia.rules.state import State
from mafia.web.results import best
from mafia.web.results.ranking import Result
from mafia.wording.terms import WINNERS


@dataclass(frozen=True)
class RatedGame:
    game: Game
    #: The day of the ending, in the GM's time zone.
    ended: date
    verdict: str
    results: list[Result]


def rated_games(gm: User, since: date | None = None, until: date | None = None) -> list[RatedGame]:
    """The games that count, oldest first. Only a published ending does, so the rating leaks nothing."""
    over = [Game.Status.ENDED, Game.Status.FINALISED]
    games = Game.objects.run_by(gm).filter(kind_key=SPORT, status__in=over, imported=False)
    games = games.exclude(mode_key=SANDBOX.key)
    seats = Seat.objects.filter(game__in=games, user__isnull=False)
    accounts = {
        (game, seat): name for game, seat, name in seats.values_list("game", "number", "user__username")
    }
    named, zone, by_id = (
        best.named_in(games),
        ZoneInfo(gm.time_zone) if gm.time_zone else UTC,
        games.in_bulk(),
    )
    found = []
    for pk, (at, state) in _endings(games.filter(pk__in=by_id)).items():
        ended = at.astimezone(zone).date()
        if (since or ended) <= ended <= (until or ended):
            its = {seat: accounts.get((pk, seat), "") for seat in state.players}
            results = list(_results(state, its, named.get(pk)))
            found.append(RatedGame(by_id[pk], ended, str(WINNERS[state.winner or "draw"]), results))
    return found


def _endings(games: QuerySet[Game]) -> dict[int, tuple[datetime, State]]:
    """The last draft of each game's last turn."""
    drafts = Draft.objects.filter(turn__game__in=games, turn__number=F("turn__game__turns_published") - 1)
    rows = drafts.order_by("turn__published_at", "number")
    return {
        game: (at, State.model_validate(snapshot))
        for game, at, snapshot in rows.values_list("turn__game", "turn__published_at", "snapshot")
        if at
    }


def _results(state: State, accounts: dict[int, str], best_player: int | None) -> Iterator[Result]:
    for seat, score in scores(state, best_player).items():
        player, is_best = state.players[seat], seat == best_player and seat in may_be_best(state)
        yield Result(accounts[seat], player.name, player.team == state.winner, score, is_best)
