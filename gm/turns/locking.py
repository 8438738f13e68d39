"""The one lock under which a game changes, and the refusals of a change."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from gm.models import Game


class Conflict(Exception):
    """The game is not in a state for what was asked. Nothing was changed, and the message says why."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class BadArgument(Conflict):
    """A refusal that is due to one argument, whatever state the game is in."""

    def __init__(self, code: str, name: str, message: str) -> None:
        super().__init__(code, message)
        self.name = name


def not_started() -> Conflict:
    return Conflict("not_started", _("The game has not started yet."))


@contextmanager
def locked(game_id: int) -> Iterator[Game]:
    """The game as it is now, in a transaction. Every change takes this one lock, so none can interleave."""
    with transaction.atomic():
        yield Game.objects.select_for_update().get(pk=game_id)
