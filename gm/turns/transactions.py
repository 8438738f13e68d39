"""Long work on one game that must not hold up the others, though SQLite has one write lock for them all."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from gm.models import Game
from gm.turns.locking import locked

_BEGIN_READING = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}
#: Seconds of a transaction, and of the pause after it. A writer asks for SQLite's lock this often.
TRANSACTION_SECONDS = 0.1
#: Written or deleted at once.
ROWS_A_STEP = 50


@contextmanager
def at_one_moment(game_id: int) -> Iterator[Game]:
    """The game, and every query after it, as things stand now. It takes no lock, and is for reading only."""
    if connection.in_atomic_block:
        with locked(game_id) as game:
            yield game
        return
    # Not `atomic`, which takes SQLite's write lock as it begins.
    with connection.cursor() as cursor:
        cursor.execute(_BEGIN_READING[connection.vendor])
        try:
            yield Game.objects.get(pk=game_id)
        finally:
            cursor.execute("ROLLBACK")


def in_short_transactions(steps: Iterator[object]) -> None:
    """Run a generator that yields after each small write, and let other writers in between."""
    while _run_for_a_while(steps):
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(TRANSACTION_SECONDS)


@transaction.atomic
def _run_for_a_while(steps: Iterator[object]) -> bool:
    """Run steps in one short transaction, and say whether any may be left."""
    end = time.monotonic() + TRANSACTION_SECONDS
    return any(time.monotonic() >= end for _step in steps)
