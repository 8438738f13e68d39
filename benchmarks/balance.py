"""The figures of docs/balance.md: `python -m benchmarks.balance [GAMES] [SEED]`."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

from dice import Dice
from factions.bot import TURN_LIMIT, Reports
from factions.bot.intel import Intel
from factions.rules.founding import Founding
from factions.rules.plan import Plan
from factions.rules.view import View
from factions.rules.world import KINDS, Kind, Settings, World
from factions.simulator.match import Match, Played
from factions.simulator.scores import Score, score, summary
from factions.simulator.series import on_all_cores
from gm.contract.rules import Json
from tests.support.factions.legal import random_legal_plan

SETTINGS = Settings(turn_limit=TURN_LIMIT)
#: With five factions, the kind that has only one takes turns.
LINE_UPS: dict[int, list[Sequence[Kind]]] = {
    3: [KINDS],
    5: [[*KINDS, *(kind for kind in KINDS if kind != single)] for single in KINDS],
    6: [KINDS * 2],
}
#: The bot's kind, and the random player's. Two squads cannot play (1.1).
PAIRS = [pair for pair in product(KINDS, KINDS) if pair != ("police", "police")]


@dataclass(frozen=True)
class Trick:
    """A player who buys and recruits one class, gives it one job, and attacks the codes that he is told."""

    class_: str
    job: str
    attacks_from: int = 1
    kinds: Sequence[Kind] = KINDS

    def found(self, settings: Settings, kind: Kind) -> Founding:
        roster = {self.class_: settings.coins(kind) // settings.classes[self.class_].price}
        return Founding(
            name="Trick", kind=kind, roster=roster, carrier=self.class_ if kind == "sect" else None
        )

    def plan(self, view: View, reports: Reports, dice: Dice) -> Plan:
        intel, idle = Intel(view, reports), [member.code for member in view.free]
        orders = list(self._recruit(view, idle))
        if view.turn >= self.attacks_from:
            orders += self._attack(intel, idle)
        return Plan.model_validate({"orders": [*orders, *self._work(intel, idle)]})

    def _recruit(self, view: View, idle: list[str]) -> Iterator[Json]:
        recruiters = [member.code for member in view.free if member.class_ == self.class_]
        for code in recruiters[: view.coins // view.settings.classes[self.class_].price]:
            idle.remove(code)
            yield {"do": "recruit", "class": self.class_, "by": [code]}

    def _attack(self, intel: Intel, idle: list[str]) -> Iterator[Json]:
        """In gangs of four dice or more, at the freshest codes."""
        size = -(-4 // intel.table[self.class_].force)
        for suspect in intel.suspects:
            if gang := idle[:size]:
                del idle[:size]
                yield {"do": "attack", "target": suspect.code, "by": gang, "despite_losses": True}

    def _work(self, intel: Intel, idle: list[str]) -> Iterator[Json]:
        able = (each.code for each in intel.view.free if each.class_ == self.class_ and each.code in idle)
        if self.job:
            yield from ({"do": self.job, "by": [code]} for code in able)


TRICKS = {
    "gopokids who rob": Trick("gopokid", "rob", kinds=("sect", "mafia")),
    "gopokids who rob, and attack from turn 15": Trick("gopokid", "rob", 15, ("sect", "mafia")),
    "bandits who rob": Trick("bandit", "rob", kinds=("sect", "mafia")),
    "bandits who rob, and attack from turn 15": Trick("bandit", "rob", 15, ("sect", "mafia")),
    "supporters on sponsors": Trick("supporter", "find_sponsors"),
    "supporters on sponsors, who attack from turn 15": Trick("supporter", "find_sponsors", 15),
    "fighters who wait for codes": Trick("fighter", ""),
}


def first_seat_won(match: Match) -> str:
    *_earlier, last = match.turns()
    winners = last.result.ending.winners if last.result.ending else ()
    seats = [last.result.world.factions[name].seat for name in winners]
    return "won" if 1 in seats else "lost" if seats else "undecided"


def against_bots(settings: Settings, trick: Trick, seed: str, number: int) -> str:
    """The player takes each of his kinds in turn, and bots take the other two."""
    kind = trick.kinds[number % len(trick.kinds)]
    kinds = [kind, *(each for each in KINDS if each != kind)]
    founding = trick.found(settings, kind)
    return first_seat_won(Match(f"{seed} {number}", settings, kinds, {1: trick.plan}, {1: founding}))


def duel(settings: Settings, seed: str, number: int) -> str:
    """Both start with a roster that the bot has bought, so only the play differs."""
    kinds = PAIRS[number % len(PAIRS)]
    return first_seat_won(Match(f"{seed} {number}", settings, kinds, {2: random_legal_plan}))


@dataclass(frozen=True)
class Game:
    score: Score
    found_by: Counter[str]
    #: How many turns each class spent on each kind of order.
    work: Counter[tuple[str, str]]


def among_bots(settings: Settings, factions: int, seed: str, number: int) -> Game:
    kinds = LINE_UPS[factions][number % len(LINE_UPS[factions])]
    played = list(Match(f"{seed} {number}", settings, kinds).turns())
    work = Counter(
        (turn.result.world.characters[code].class_, event.data["order"]["do"])
        for turn in played
        for event in turn.result.events
        if event.code == "order"
        for code in event.data["order"]["by"]
    )
    return Game(score(played), Counter(_finders(played)), work)


def _finders(played: Sequence[Played]) -> Iterator[str]:
    """For each of the killed, what first gave his code to the faction that killed or had captured him."""
    world = played[-1].result.world
    falls = {
        crime.victim: crime for crime in reversed(world.crimes) if crime.offence in ("murder", "capture")
    }
    for victim in {crime.victim for crime in world.crimes if crime.offence == "murder"}:
        fall = falls[victim]
        yield _finder(world, world.characters[fall.culprits[0]].faction, victim, fall.turn)


def _finder(world: World, faction: str, code: str, turn: int) -> str:
    leads = [lead for lead in world.leads if lead.faction == faction and lead.turn < turn]
    first = next((lead for lead in leads if code in (lead.about, lead.value)), None)
    return first.source if first else "nobody"


def shares(counts: Counter[str], most: int | None = None) -> str:
    return ", ".join(f"{name} {count / counts.total():.1%}" for name, count in counts.most_common(most))


def print_table(factions: int, games: Sequence[Game]) -> None:
    total = summary([game.score for game in games])
    print(f"{factions} factions, {len(games)} games: median {total['median_turns']:g} turns")
    print("  won by:", shares(Counter(game.score.winner or "nobody" for game in games)))
    print(f"  {sum(total['deaths'].values())} deaths:", shares(Counter(total["deaths"])))
    print("  found by:", shares(sum((game.found_by for game in games), Counter[str]())))


def print_work(games: Sequence[Game]) -> None:
    done = sum((game.work for game in games), Counter[tuple[str, str]]())
    for class_ in SETTINGS.classes:
        jobs = Counter({do: turns for (doer, do), turns in done.items() if doer == class_})
        print(f"  {class_}: {jobs.total() / done.total():.0%} of all actions; {shares(jobs, 4)}")


def main(games: int, seed: str) -> None:
    def outcomes(play: Callable[[int], str]) -> dict[str, int]:
        return dict(Counter(on_all_cores(play, games // 2)).most_common())

    for factions in LINE_UPS:
        played = list(on_all_cores(partial(among_bots, SETTINGS, factions, seed), games))
        print_table(factions, played)
        if factions == len(KINDS):
            print_work(played)
    for name, trick in TRICKS.items():
        print(f"Only {name}:", outcomes(partial(against_bots, SETTINGS, trick, seed)))
    print("The bot against a random legal player:", outcomes(partial(duel, SETTINGS, seed)))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 300, sys.argv[2] if sys.argv[2:] else "1")
