from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from gm.models import Game
from gm.prepared import Prepared


class Conflict(Exception):
    """The game is no longer as the caller saw it. Nothing was changed, and the message says why."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


@Prepared
def _lock(game_id: int) -> QuerySet[Game]:
    return Game.objects.select_for_update().filter(pk=game_id)


@contextmanager
def locked(game_id: int) -> Iterator[Game]:
    """The game as it is now, in a transaction. Every change takes this one lock, so none can interleave."""
    with transaction.atomic():
        if (game := _lock.first(game_id)) is None:
            raise Game.DoesNotExist
        yield game
