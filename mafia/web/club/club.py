"""One reading of a club: its games, and who played them."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.db import transaction

from gm.models import Game, Seat, User
from mafia.models import ClubPlayer
from mafia.web.club.ranking import Rank, Result, ranking
from mafia.web.club.records import Record, records
from mafia.web.club.roster import Roster


class Played(NamedTuple):
    record: Record
    result: Result


class Club:
    """As its GM knows it. `PublicClub` is for everybody else."""

    def __init__(self, gm: User) -> None:
        self.gm = gm

    @cached_property
    def games(self) -> list[Record]:
        """Oldest first, with those that are left out."""
        return records(self.gm)

    @cached_property
    def roster(self) -> Roster:
        rows = ClubPlayer.objects.filter(gm=self.gm).select_related("account")
        return Roster([result for each in self.games for result in each.results], rows)

    @cached_property
    def players(self) -> dict[str, list[Played]]:
        return self._by_player()

    def _by_player(self) -> dict[str, list[Played]]:
        found: dict[str, list[Played]] = {}
        for record in self.games:
            for result in record.results:
                player = self.roster.player(result.name, result.account)
                found.setdefault(player, []).append(Played(record, result))
        return found

    def ranks(
        self, since: date | None = None, until: date | None = None, least: int | None = None
    ) -> list[Rank]:
        counted = {
            player: [each.result for each in its if each.record.counted and within(each.record, since, until)]
            for player, its in self.players.items()
        }
        return ranking({player: results for player, results in counted.items() if results}, least or 1)


class PublicClub(Club):
    """It holds nothing of a game that may yet go on, and no account's name."""

    @cached_property
    def games(self) -> list[Record]:
        return [each for each in records(self.gm) if each.counted and each.settled]

    @cached_property
    def players(self) -> dict[str, list[Played]]:
        players = self._by_player()
        # Of all his games: a player may be merged into an account that has none here.
        seats = Seat.objects.filter(game__in=Game.objects.run_by(self.gm))
        accounts = set(seats.values_list("user__username", flat=True))
        shown = {player: its for player, its in players.items() if player not in accounts}
        for player in sorted(players.keys() & accounts):
            name = last = _seated_as(player, players[player])
            for number in range(2, len(players) + 2):
                if name in shown:
                    name = f"{last} ({number})"
            shown[name] = players[player]
        return shown


def _seated_as(account: str, played: list[Played]) -> str:
    """The name that he chose by post comes first, since the GM's list seats him under his account's."""
    if chosen := [each.result.name for each in played if each.result.account]:
        return chosen[-1]
    names = [each.result.name for each in played]
    return account if account in names else names[-1]


def within(record: Record, since: date | None, until: date | None) -> bool:
    return (since or record.day) <= record.day <= (until or record.day)


@contextmanager
def locked_club(gm: User) -> Iterator[Club]:
    """The club as it is now, in a transaction. Every change takes the lock of its GM's row."""
    with transaction.atomic():
        yield Club(User.objects.select_for_update().get(pk=gm.pk))
