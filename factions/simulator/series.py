"""Many games, on every core."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from multiprocessing import Pool
from pathlib import Path
from typing import TypeVar

from factions.rules.world import KINDS, Kind, Settings
from factions.simulator.match import Match
from factions.simulator.record import record
from factions.simulator.scores import Score, score

Result = TypeVar("Result")


@dataclass(frozen=True)
class Series:
    seed: str
    games: int
    settings: Settings
    #: Where each game's export goes.
    folder: Path | None = None
    kinds: Sequence[Kind] = KINDS

    def match(self, number: int) -> Match:
        """A series' game by its number, so that a longer series begins with the same games."""
        return Match(f"{self.seed} {number}", self.settings, self.kinds)

    def path(self, number: int) -> Path | None:
        return self.folder / f"game-{number:04}.json" if self.folder else None

    def play(self, number: int) -> Score:
        match = self.match(number)
        played = list(match.turns())
        if path := self.path(number):
            game = record(match, played, f"Simulated game {number}", datetime.now(UTC))
            path.write_text(game.text(), encoding="utf-8")
        return score(played)


def on_all_cores(play: Callable[[int], Result], games: int) -> Iterator[Result]:
    """The results of games 1 to `games`, as they finish."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # Ctrl-C is for the parent alone, which then ends the pool.
    with Pool(min(cores, games), signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap_unordered(play, range(1, games + 1))
