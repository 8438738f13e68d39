"""All that is worked out about a game, each part when it is first asked for."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from factions.replay import notebooks, totals
from factions.replay.casualties import Casualty, casualties_of
from factions.replay.history import History, OrderResult
from factions.replay.knowledge import Knowledge
from factions.replay.lies import Lie, Lies, character_turns

#: Fewer deaths in a turn are no massacre.
MASSACRE = 3

Highlight = Literal["first_blood", "first_name", "first_prisoner", "last_blow"]


class Moment(NamedTuple):
    why: Highlight
    casualties: list[Casualty]


class Story:
    def __init__(self, history: History) -> None:
        self.history = history

    @cached_property
    def casualties(self) -> list[Casualty]:
        """Deaths and captures after the set-up, whose dead and captives are only the starting position."""
        return [
            casualty
            for record in self.history.records[1:]
            for casualty in casualties_of(self.history, record)
        ]

    @cached_property
    def deaths(self) -> list[Casualty]:
        return [casualty for casualty in self.casualties if not casualty.captured]

    @cached_property
    def casualties_in(self) -> dict[OrderResult | None, list[Casualty]]:
        found: dict[OrderResult | None, list[Casualty]] = {}
        for casualty in self.casualties:
            found.setdefault(casualty.result, []).append(casualty)
        return found

    @cached_property
    def knowledge(self) -> Knowledge:
        return Knowledge(self.history)

    @cached_property
    def lies(self) -> Lies:
        return Lies(self.history, self.knowledge)

    @cached_property
    def costliest_lies(self) -> list[Lie]:
        """The lies that grew from no other, the costliest first."""
        roots = (lie for lie in self.lies.all if not lie.parent)
        return sorted(
            roots, key=lambda lie: (-character_turns(lie.cost()), -len(lie.cost()), -len(lie.swayed))
        )

    @cached_property
    def notebook_histories(self) -> list[notebooks.NotebookHistory]:
        return notebooks.notebook_histories(self.history)

    @cached_property
    def totals(self) -> dict[str, dict[int, totals.Totals]]:
        return totals.totals_by_turn(self.history)

    def moves(self, turn: int) -> list[notebooks.Move]:
        return [move for each in self.notebook_histories for move in each.moves if move.turn == turn]

    @cached_property
    def _revivals(self) -> list[tuple[int, str]]:
        events = ((each.number, event) for each in self.history.records for event in each.log)
        return [
            (turn, self.history.identity(e["data"]["code"]))
            for turn, e in events
            if e["code"] == "member_revived"
        ]

    def revival(self, casualty: Casualty) -> int | None:
        """The turn on which a ruling undid this death."""
        victim = self.history.identity(casualty.victim.code)
        turns = (turn for turn, who in self._revivals if who == victim and turn >= casualty.turn)
        return None if casualty.captured else next(turns, None)

    def bloodiest(self) -> list[Casualty]:
        """The deaths of the turn that had most, if there were enough to speak of."""
        turns = (list(deaths) for _turn, deaths in groupby(self.deaths, key=lambda casualty: casualty.turn))
        worst = max(turns, key=len, default=[])
        return worst if len(worst) >= MASSACRE else []

    def moments(self) -> list[Moment]:
        """The casualties that are worth retelling, each once, in the order in which they fell."""
        told: set[Casualty] = set()
        found = []
        for why, casualties in self._highlights():
            if fresh := [casualty for casualty in casualties if casualty not in told]:
                told.update(fresh)
                found.append(Moment(why, fresh))
        return sorted(found, key=lambda moment: self.casualties.index(moment.casualties[0]))

    def _highlights(self) -> Iterator[tuple[Highlight, list[Casualty]]]:
        yield "first_blood", _first_order(self.deaths)
        yield "first_name", _first_order([casualty for casualty in self.deaths if casualty.how == "write"])
        yield "first_prisoner", _first_order([casualty for casualty in self.casualties if casualty.captured])
        for name in (each.name for each in self.history.end.factions.values() if each.out):
            last = max(self.totals[name])
            yield "last_blow", [b for b in self.casualties if (b.victim.faction, b.turn) == (name, last)][-1:]


def _first_order(casualties: list[Casualty]) -> list[Casualty]:
    return [
        casualty
        for casualty in casualties
        if (casualty.turn, casualty.result) == (casualties[0].turn, casualties[0].result)
    ]
