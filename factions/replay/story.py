"""All that is worked out about a game, each part when it is first asked for."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from factions.replay import fortunes, notebooks
from factions.replay.blows import Blow, blows_of
from factions.replay.history import Deed, History
from factions.replay.knowing import Knowledge
from factions.replay.lies import Lie, Lies, hands

#: Fewer deaths in a turn are no massacre.
MASSACRE = 3

Highlight = Literal["first_blood", "first_name", "first_prisoner", "last_blow"]


class Moment(NamedTuple):
    why: Highlight
    blows: list[Blow]


class Story:
    def __init__(self, history: History) -> None:
        self.history = history

    @cached_property
    def blows(self) -> list[Blow]:
        """Without the set-up, whose dead and captives are only the starting position."""
        return [blow for chapter in self.history.chapters[1:] for blow in blows_of(self.history, chapter)]

    @cached_property
    def deaths(self) -> list[Blow]:
        return [blow for blow in self.blows if not blow.captured]

    @cached_property
    def blows_in(self) -> dict[Deed | None, list[Blow]]:
        found: dict[Deed | None, list[Blow]] = {}
        for blow in self.blows:
            found.setdefault(blow.deed, []).append(blow)
        return found

    @cached_property
    def knowledge(self) -> Knowledge:
        return Knowledge(self.history)

    @cached_property
    def lies(self) -> Lies:
        return Lies(self.history, self.knowledge)

    @cached_property
    def dearest_lies(self) -> list[Lie]:
        """Those that grew from no other, the costliest first."""
        roots = (lie for lie in self.lies.all if not lie.parent)
        return sorted(roots, key=lambda lie: (-hands(lie.cost()), -len(lie.cost()), -len(lie.swayed)))

    @cached_property
    def travels(self) -> list[notebooks.Travels]:
        return notebooks.travels(self.history)

    @cached_property
    def fortunes(self) -> dict[str, dict[int, fortunes.Fortune]]:
        return fortunes.fortunes(self.history)

    def moves(self, turn: int) -> list[notebooks.Move]:
        return [move for each in self.travels for move in each.moves if move.turn == turn]

    @cached_property
    def _revivals(self) -> list[tuple[int, str]]:
        events = ((each.number, event) for each in self.history.chapters for event in each.log)
        return [
            (turn, self.history.identity(e["data"]["code"]))
            for turn, e in events
            if e["code"] == "member_revived"
        ]

    def revival(self, blow: Blow) -> int | None:
        """The turn on which a ruling undid this death."""
        victim = self.history.identity(blow.victim.code)
        turns = (turn for turn, who in self._revivals if who == victim and turn >= blow.turn)
        return None if blow.captured else next(turns, None)

    def bloodiest(self) -> list[Blow]:
        """The deaths of the turn that had most, if there were enough to speak of."""
        turns = (list(deaths) for _turn, deaths in groupby(self.deaths, key=lambda blow: blow.turn))
        worst = max(turns, key=len, default=[])
        return worst if len(worst) >= MASSACRE else []

    def moments(self) -> list[Moment]:
        """The blows that are worth retelling, each once, in the order in which they fell."""
        told: set[Blow] = set()
        found = []
        for why, blows in self._highlights():
            if fresh := [blow for blow in blows if blow not in told]:
                told.update(fresh)
                found.append(Moment(why, fresh))
        return sorted(found, key=lambda moment: self.blows.index(moment.blows[0]))

    def _highlights(self) -> Iterator[tuple[Highlight, list[Blow]]]:
        yield "first_blood", _first_order(self.deaths)
        yield "first_name", _first_order([blow for blow in self.deaths if blow.how == "write"])
        yield "first_prisoner", _first_order([blow for blow in self.blows if blow.captured])
        for name in (each.name for each in self.history.end.factions.values() if each.out):
            last = max(self.fortunes[name])
            yield "last_blow", [b for b in self.blows if (b.victim.faction, b.turn) == (name, last)][-1:]


def _first_order(blows: list[Blow]) -> list[Blow]:
    return [blow for blow in blows if (blow.turn, blow.deed) == (blows[0].turn, blows[0].deed)]
