"""Which of the club's players a name or an account stands for."""

from collections import Counter
from collections.abc import Iterable, Sequence

from gm.contract.matching import fold
from mafia.models import ClubPlayer
from mafia.web.club.ranking import Result


class Roster:
    """A name joins the account that it matches, or else its latest spelling. Two accounts stay apart.

    The GM's corrections apply on top of that, so no game is ever rewritten.
    """

    def __init__(self, results: Sequence[Result], rows: Iterable[ClubPlayer] = ()) -> None:
        """`results` run from the oldest game to the newest."""
        self.rows = {row.pk: row for row in rows}
        self._linked = {row.account.username: row for row in self.rows.values() if row.account}
        self._accounts = {each.account for each in results if each.account} - self._linked.keys()
        self._alike = Counter(map(fold, self._accounts))
        names = [*(each.name for each in results if not each.account), *sorted(self._accounts)]
        self._spellings = {fold(name): name for name in names}
        self._exact = {name: row for row in self.rows.values() for name in row.names}
        self._folded = {fold(name): row for name, row in self._exact.items()}

    def player(self, name: str, account: str = "") -> str:
        """His name today. A name that is new to the club stands for itself."""
        label = account or (name if name in self._accounts else self._spellings.get(fold(name), name))
        row = self._linked.get(account) or self.row(label)
        return self.root(row).name if row else label

    def row(self, name: str) -> ClubPlayer | None:
        """The row that has or had that name, even if it is merged into another."""
        return self._exact.get(name) or (
            None if self._alike[fold(name)] > 1 else self._folded.get(fold(name))
        )

    def root(self, row: ClubPlayer) -> ClubPlayer:
        while row.merged_into_id:
            row = self.rows[row.merged_into_id]
        return row

    def rows_of(self, player: str) -> list[ClubPlayer]:
        """His own row, and those that are merged into it."""
        return [row for row in self.rows.values() if self.root(row).name == player]

    def repeated(self, names: Iterable[str]) -> str | None:
        """A player for whom two of the names stand."""
        players = [self.player(name) for name in names]
        counts = Counter(map(fold, players))
        return next((player for player in players if counts[fold(player)] > 1), None)

    def by_player(self, results: Iterable[Result]) -> dict[str, list[Result]]:
        players: dict[str, list[Result]] = {}
        for each in results:
            players.setdefault(self.player(each.name, each.account), []).append(each)
        return players
