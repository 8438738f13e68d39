"""A game's published turns, read back. Nothing is resolved again."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from factions.rules import snapshot
from factions.rules.world import Character, Crime, Sponsor, World
from gm.contract.matching import fold
from gm.contract.rules import Json


@dataclass(frozen=True, eq=False)
class OrderResult:
    """An order that came up, with all that happened in its course."""

    turn: int
    faction: str
    place: int
    order: Json
    done: bool
    events: Sequence[Json]
    #: How many of its group were left to carry it out.
    group_size: int

    @property
    def do(self) -> str:
        return str(self.order["do"])

    def data(self, code: str) -> list[Json]:
        return [event["data"] for event in self.events if event["code"] == code]


@dataclass(frozen=True, eq=False)
class TurnRecord:
    """One turn. Its worlds hold the crimes and leads of their own turn alone."""

    number: int
    before: World
    after: World
    log: Sequence[Json]

    @cached_property
    def results(self) -> list[OrderResult]:
        return list(self._results())

    def _results(self) -> Iterator[OrderResult]:
        events: list[Json] = []
        fallen: set[str] = set()
        for event in self.log:
            if event["code"] == "order":
                faction, place = event["during"]
                order, done = event["data"]["order"], event["data"]["status"] == "done"
                group_size = len(set(order.get("by", ())) - fallen)
                yield OrderResult(self.number, faction, place, order, done, events, group_size)
                fallen |= {
                    e["data"]["code"] for e in events if e["code"] in ("member_died", "member_captured")
                }
                events = []
            elif event["during"]:
                events.append(event)


class History:
    def __init__(self, saved: Iterable[tuple[Json, Sequence[Json]]]) -> None:
        """From each turn's snapshot and log, starting with the set-up."""
        self.records: list[TurnRecord] = []
        world = World()
        for number, (data, log) in enumerate(saved):
            before, world = world, snapshot.load(data)
            self.records.append(TurnRecord(number, before, world, log))
        self.end = world
        # Nobody leaves the world and no code is given out twice, so the last world knows every code.
        self._codes = {fold(code): each.codes for each in world.coded() for code in each.codes}
        self._crimes: dict[str, list[Crime]] = {}
        for crime in (crime for record in self.records for crime in record.after.crimes):
            self._crimes.setdefault(self.identity(crime.victim), []).append(crime)

    def identity(self, typed: str) -> str:
        """A key that is equal for every code that somebody has had, however it is spelled."""
        return fold(self._codes.get(fold(typed), (typed,))[0])

    def bearer(self, typed: str, *worlds: World) -> Character | Sponsor | None:
        """Whoever ever had this code, as he is in the first of these worlds that has him."""
        for world in worlds:
            for code in self._codes.get(fold(typed), ()):
                if found := world.characters.get(code) or world.sponsors.get(code):
                    return found
        return None

    def character(self, typed: str, record: TurnRecord) -> Character | None:
        """Whoever had this code, as he was when that turn's orders ran, before any ruling changed him."""
        found = self.bearer(typed, record.before, record.after)
        return found if isinstance(found, Character) else None

    def crimes_against(self, typed: str, until: int) -> list[Crime]:
        return [crime for crime in self._crimes.get(self.identity(typed), ()) if crime.turn <= until]

    def world_after(self, number: int) -> World:
        """The world after a turn, with every lead that had been given by then."""
        leads = [lead for record in self.records[: number + 1] for lead in record.after.leads]
        return replace(self.records[number].after, leads=leads)
