"""Who killed or captured whom. A crime that the GM added is only a trace, and is none of these."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from factions.replay.history import History, OrderResult, TurnRecord
from factions.rules.world import Character
from gm.contract.rules import Json

#: "attack" is a casualty caused by the attackers in a fight, and "defence" one caused by the defenders.
How = Literal["write", "execute", "attack", "defence", "ruling"]

_FALLS = ("member_died", "prisoner_taken")


@dataclass(frozen=True)
class Casualty:
    turn: int
    victim: Character
    captured: bool
    how: How
    #: The faction that killed the victim or holds him; blank for a death by a ruling.
    by: str = ""
    culprits: tuple[Character, ...] = ()
    result: OrderResult | None = None


def casualties_of(history: History, record: TurnRecord) -> Iterator[Casualty]:
    for result in record.results:
        for event, victim in _falls(history, record, result.events):
            yield _casualty(history, record, result, event, victim)
    for event, victim in _falls(history, record, (each for each in record.log if not each["during"])):
        captured = event["code"] == "prisoner_taken"
        yield Casualty(record.number, victim, captured, "ruling", event["to"] if captured else "")


def _falls(history: History, record: TurnRecord, events: Iterable[Json]) -> Iterator[tuple[Json, Character]]:
    for event in events:
        if event["code"] in _FALLS and (victim := history.character(event["data"]["code"], record)):
            yield event, victim


def _casualty(
    history: History, record: TurnRecord, result: OrderResult, event: Json, victim: Character
) -> Casualty:
    codes = (
        code for crime in result.data("crime") if crime["victim"] == victim.code for code in crime["culprits"]
    )
    culprits = tuple(filter(None, (history.character(code, record) for code in codes)))
    sides = [each.faction for each in culprits]
    how: How = "write" if result.do == "write" else "execute" if result.do == "execute" else "attack"
    by = result.faction
    if sides and result.faction not in sides:
        # Guards of several factions may defend together. The credit goes to the one attacked, if it fought.
        how, by = (
            "defence",
            next((f["faction"] for f in result.data("fight") if f["faction"] in sides), sides[0]),
        )
    captured = event["code"] == "prisoner_taken"
    return Casualty(record.number, victim, captured, how, event["to"] if captured else by, culprits, result)


class Score(NamedTuple):
    by: str
    loser: str
    killed: int
    captured: int


def scores(casualties: Iterable[Casualty]) -> list[Score]:
    """Kills and captures of faction against faction, the bloodiest first. A ruling counts for nobody."""
    counts = Counter((each.by, each.victim.faction, each.captured) for each in casualties if each.result)
    pairs = dict.fromkeys(key[:2] for key in counts)
    found = (Score(*pair, counts[*pair, False], counts[*pair, True]) for pair in pairs)
    return sorted(found, key=lambda score: (-score.killed, -score.captured))


def killers(history: History, casualties: Iterable[Casualty]) -> list[tuple[Character, int]]:
    """Each character with the number of killings that he took part in (5.9), the deadliest first."""
    deaths = (each for each in casualties if not each.captured)
    counts = Counter(history.identity(culprit.code) for each in deaths for culprit in each.culprits)
    found = ((history.bearer(code, history.end), number) for code, number in counts.most_common())
    return [(each, number) for each, number in found if isinstance(each, Character)]
