"""Who killed or captured whom. A crime that the GM added is only a trace, and is none of these."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from factions.replay.history import Chapter, Deed, History
from factions.rules.world import Character
from gm.contract.rules import Json

#: "attack" is a blow struck by the attackers in a fight, and "defence" one struck by the defenders.
How = Literal["write", "execute", "attack", "defence", "ruling"]

_FALLS = ("member_died", "prisoner_taken")


@dataclass(frozen=True)
class Blow:
    turn: int
    victim: Character
    captured: bool
    how: How
    #: The faction that struck it or has the prisoner. Nobody's, for a death by a ruling.
    by: str = ""
    culprits: tuple[Character, ...] = ()
    deed: Deed | None = None


def blows_of(history: History, chapter: Chapter) -> Iterator[Blow]:
    for deed in chapter.deeds:
        for event, victim in _falls(history, chapter, deed.events):
            yield _struck(history, chapter, deed, event, victim)
    for event, victim in _falls(history, chapter, (each for each in chapter.log if not each["during"])):
        captured = event["code"] == "prisoner_taken"
        yield Blow(chapter.number, victim, captured, "ruling", event["to"] if captured else "")


def _falls(history: History, chapter: Chapter, events: Iterable[Json]) -> Iterator[tuple[Json, Character]]:
    for event in events:
        if event["code"] in _FALLS and (victim := history.character(event["data"]["code"], chapter)):
            yield event, victim


def _struck(history: History, chapter: Chapter, deed: Deed, event: Json, victim: Character) -> Blow:
    codes = (
        code for crime in deed.data("crime") if crime["victim"] == victim.code for code in crime["culprits"]
    )
    culprits = tuple(filter(None, (history.character(code, chapter) for code in codes)))
    sides = [each.faction for each in culprits]
    how: How = "write" if deed.do == "write" else "execute" if deed.do == "execute" else "attack"
    by = deed.faction
    if sides and deed.faction not in sides:
        # Guards of several factions may defend together. The credit goes to the one attacked, if it fought.
        how, by = (
            "defence",
            next((f["faction"] for f in deed.data("fight") if f["faction"] in sides), sides[0]),
        )
    captured = event["code"] == "prisoner_taken"
    return Blow(chapter.number, victim, captured, how, event["to"] if captured else by, culprits, deed)


class Score(NamedTuple):
    by: str
    loser: str
    killed: int
    captured: int


def scores(blows: Iterable[Blow]) -> list[Score]:
    """Faction against faction, the bloodiest first. A ruling counts for nobody."""
    counts = Counter((each.by, each.victim.faction, each.captured) for each in blows if each.deed)
    pairs = dict.fromkeys(key[:2] for key in counts)
    found = (Score(*pair, counts[*pair, False], counts[*pair, True]) for pair in pairs)
    return sorted(found, key=lambda score: (-score.killed, -score.captured))


def killers(history: History, blows: Iterable[Blow]) -> list[tuple[Character, int]]:
    """Each character with the number of killings that he took part in (5.9), the deadliest first."""
    deaths = (each for each in blows if not each.captured)
    counts = Counter(history.identity(culprit.code) for each in deaths for culprit in each.culprits)
    found = ((history.bearer(code, history.end), number) for code, number in counts.most_common())
    return [(each, number) for each, number in found if isinstance(each, Character)]
