"""The process that plays a trial's games: a `Job` comes in as one line, and each score goes out as one."""

import json
import os
import signal
import sys
import threading
from dataclasses import dataclass

from pydantic import TypeAdapter

from factions.rules.world import Kind, Settings
from factions.simulator.match import Match
from factions.simulator.scores import score

#: How far it stands back for the site's own processes.
_NICENESS = 10


@dataclass(frozen=True)
class Job:
    settings: Settings
    kinds: tuple[Kind, ...]
    games: int


JOB = TypeAdapter(Job)


def main() -> None:
    # On Windows it shares the server's console, and so gets its Ctrl-C.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    job = JOB.validate_json(sys.stdin.buffer.readline())
    threading.Thread(target=_end_with_parent, daemon=True).start()
    for number in range(1, job.games + 1):
        # The same games as those of `simulate --seed 1`.
        played = Match(f"1 {number}", job.settings, job.kinds).turns()
        sys.stdout.write(json.dumps(score(played)) + "\n")
        sys.stdout.flush()


def _end_with_parent() -> None:
    """The parent keeps the pipe open, so this read returns only when it is gone."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    main()
