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
#: In seconds. A writer that waits for SQLite's lock asks this often, and would miss a shorter gap.
SPELL = 0.1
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


def in_spells(steps: Iterator[object]) -> None:
    """Run a generator that yields after each small write, and let other writers in between."""
    while _spell(steps):
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(SPELL)


@transaction.atomic
def _spell(steps: Iterator[object]) -> bool:
    """Whether it ran out of time before it ran out of steps."""
    end = time.monotonic() + SPELL
    return any(time.monotonic() >= end for _step in steps)
