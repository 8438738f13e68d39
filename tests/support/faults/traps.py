"""Stops a server's process at a known point of one game's turn. This runs inside the servers.

A test sets a trap by writing what is to happen into `DATA_DIR/traps/GAME.POINT`. Each process that walks
into it adds its pid to `GAME.caught`.
"""

import os
import signal
import time
from contextlib import suppress
from pathlib import Path

from celery.exceptions import SoftTimeLimitExceeded, WorkerTerminate
from celery.signals import task_postrun
from django.apps import AppConfig


class Traps(AppConfig):
    name, path = "tests.support.faults", str(Path(__file__).parent)

    def ready(self):
        from factions.rules.game import DeathNote
        from gm.notifications import delivery
        from gm.turns import opening

        delivery.POLL_SECONDS = 0.5
        resolve, open_next = DeathNote.resolve, opening.open_next

        def resolving(rules, world, *inputs):
            """With the orders read and the result worked out, before it is stored."""
            outcome = resolve(rules, world, *inputs)
            # Staging names a game's factions after it.
            _spring(next(iter(world.factions), "-").partition("-")[0], "resolving")
            return outcome

        def publishing(game, *args, **named):
            """With the world, the reports and the next turn written, before the commit."""
            turn = open_next(game, *args, **named)
            _spring(game.slug, "publishing")
            return turn

        DeathNote.resolve, opening.open_next = resolving, publishing
        task_postrun.connect(_leave)


def _folder():
    return Path(os.environ["DATA_DIR"], "traps")


def _spring(game, point):
    try:
        action = (_folder() / f"{game}.{point}").read_text()
    except FileNotFoundError:
        return
    holder = _folder() / f"holding-{os.getpid()}"
    if action == "hold":
        holder.touch()
        (_folder() / f"busy-{os.getpid()}").touch()
    with (_folder() / f"{game}.caught").open("a") as caught:
        print(os.getpid(), file=caught)
    match action:
        case "hold":
            # As a frozen process would, it sleeps through the soft limit.
            while holder.exists():
                with suppress(SoftTimeLimitExceeded):
                    while holder.exists():
                        time.sleep(0.05)
        case "hang":
            while True:
                time.sleep(0.05)
        case "raise":
            raise RuntimeError("A fault in the rules.")
        case "kill":
            os.kill(os.getpid(), signal.SIGKILL)
        case "stop":
            raise WorkerTerminate


def _leave(**_details):
    (_folder() / f"busy-{os.getpid()}").unlink(missing_ok=True)
