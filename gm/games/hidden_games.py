"""Games that are too large to write or to delete in one transaction, and are hidden meanwhile.

Such a game has no GM, no player and no turn in play, so no page and no sweep comes to it.
"""

from collections.abc import Callable, Iterator
from datetime import timedelta

from django.utils import timezone

from gm.models import Act, Draft, Game, Message, Notice, Report, Ruling, Submission, Turn
from gm.registry import kind_of
from gm.turns.locking import locked
from gm.turns.transactions import ROWS_A_STEP, in_short_transactions

#: Statuses that a game has only while it is hidden.
HIDDEN = IMPORTING, DELETING = "importing", "deleting"
#: An import that began so long ago has died with its process.
_LONGEST_IMPORT = timedelta(hours=6)


def delete(game: Game, check: Callable[[Game], None] | None = None) -> None:
    """A game of one person's own. It is gone for him at once, even if the process dies over its rows.

    `check` may refuse under the game's lock.
    """
    with locked(game.pk) as game:
        if check:
            check(game)
        game.status, game.gm = DELETING, None
        game.save(update_fields=["status", "gm"])
        game.seats.update(user=None)
        game.turns.exclude(status=Turn.Status.PUBLISHED).update(status=Turn.Status.SHELVED, lease="")
        Notice.objects.filter(game=game).delete()
    clear_away()


def abandon(game: Game) -> None:
    """Delete what an import has written, unless it came to its end."""
    if Game.objects.filter(pk=game.pk, status=IMPORTING).update(status=DELETING):
        clear_away()


def clear_away() -> None:
    """The rows of deleted games and of failed imports, also those that a dead process left."""
    dead = Game.objects.filter(status=IMPORTING, created_at__lt=timezone.now() - _LONGEST_IMPORT)
    dead.update(status=DELETING)
    for game in Game.objects.filter(status=DELETING):
        in_short_transactions(_erase(game))


def _erase(game: Game) -> Iterator[None]:
    bulky = (
        *(model.objects.filter(turn__game=game) for model in (Draft, Report, Submission, Ruling)),
        *(model.objects.filter(game=game) for model in (Message, Act, Turn)),
    )
    for rows in bulky:
        while some := list(rows.order_by().values_list("pk", flat=True)[:ROWS_A_STEP]):
            rows.filter(pk__in=some).delete()
            yield
    kind_of(game).storage.restore(game, [])
    yield
    Game.objects.filter(pk=game.pk).delete()
