from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from gm.models import Game


class Conflict(Exception):
    """The game is no longer as the caller saw it. Nothing was changed, and the message says why."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


@contextmanager
def locked(game_id: int) -> Iterator[Game]:
    """The game as it is now, in a transaction. Every change takes this one lock, so none can interleave."""
    with transaction.atomic():
        yield Game.objects.select_for_update().get(pk=game_id)
