"""How a game went, and what many add up to."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import median
from typing import NamedTuple

from factions.rules.world import KINDS, Kind
from factions.simulator.match import Played
from gm.contract.rules import Json

CAUSES = ("notebook", "fight", "execution")


class Score(NamedTuple):
    turns: int
    #: None for a draw, and for a game that nobody survived.
    winner: Kind | None
    #: By cause. Captives who are gone with their faction (10.1) were not killed, and do not count.
    deaths: Mapping[str, int]


def score(game: Iterable[Played]) -> Score:
    executions = 0
    for last in game:
        in_cells = (event.data["fate"] for event in last.result.events if event.code == "captive_died")
        executions += sum(fate == "captive" for fate in in_cells)
    world, ending = last.result.world, last.result.ending
    written = Counter(crime.notebook for crime in world.crimes if crime.offence == "murder")
    deaths = {"notebook": written[True], "fight": written[False] - executions, "execution": executions}
    winner = world.factions[ending.winners[0]].kind if ending and ending.winners else None
    return Score(last.before.turn, winner, deaths)


def summary(scores: Sequence[Score]) -> Json:
    wins = Counter(each.winner for each in scores)
    return {
        "games": len(scores),
        "decided": len(scores) - wins[None],
        "median_turns": median(each.turns for each in scores),
        "wins": {kind: wins[kind] for kind in KINDS},
        "deaths": {cause: sum(each.deaths[cause] for each in scores) for cause in CAUSES},
    }
