"""Many games, on every core, and what they add up to."""

import os
import signal
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from multiprocessing import Pool
from pathlib import Path
from statistics import median
from typing import NamedTuple, TypeVar

from factions.rules.world import KINDS, Kind, Settings
from factions.simulator.match import Match, Played
from factions.simulator.record import record
from gm.contract.rules import Json

Result = TypeVar("Result")


class Score(NamedTuple):
    turns: int
    #: None for a draw, and for a game that nobody survived.
    winner: Kind | None


@dataclass(frozen=True)
class Series:
    seed: str
    games: int
    settings: Settings
    #: Where each game's export goes.
    folder: Path | None = None

    def match(self, number: int) -> Match:
        """A series' game by its number, so that a longer series begins with the same games."""
        return Match(f"{self.seed} {number}", self.settings)

    def path(self, number: int) -> Path | None:
        return self.folder / f"game-{number:04}.json" if self.folder else None

    def play(self, number: int) -> Score:
        match = self.match(number)
        played = list(match.turns())
        if path := self.path(number):
            game = record(match, played, f"Simulated game {number}", datetime.now(UTC))
            path.write_text(game.text(), encoding="utf-8")
        return score(played[-1])


def score(last: Played) -> Score:
    winners = last.result.ending.winners if last.result.ending else ()
    return Score(last.before.turn, last.result.world.factions[winners[0]].kind if winners else None)


def on_all_cores(play: Callable[[int], Result], games: int) -> Iterator[Result]:
    """The results of games 1 to `games`, as they finish."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # Ctrl-C is for the parent alone, which then ends the pool.
    with Pool(min(cores, games), signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap_unordered(play, range(1, games + 1))


def summary(scores: Sequence[Score]) -> Json:
    wins = Counter(each.winner for each in scores)
    return {
        "games": len(scores),
        "decided": len(scores) - wins[None],
        "median_turns": median(each.turns for each in scores),
        "wins": {kind: wins[kind] for kind in KINDS},
    }
