"""Letting the bots move in a turn that has just opened, without holding the game's lock while they think."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from gm.games import bots
from gm.models import Turn
from gm.turns import closing
from gm.turns.locking import locked

#: Whoever opened a turn has had so long to let its bots move, and must have died.
_PATIENCE = timedelta(seconds=30)


def _due() -> QuerySet[Turn]:
    return Turn.objects.filter(status=Turn.Status.OPEN, bots_due=True)


def overdue() -> QuerySet[Turn]:
    return _due().filter(opened_at__lt=timezone.now() - _PATIENCE).select_related("game")


def play(opened: Turn | None) -> None:
    """Call it after the transaction that opened the turn. If that closes first, closing lets them move."""
    if not (opened and opened.bots_due):
        return
    chosen = bots.think(opened.game, opened)
    with locked(opened.game_id) as game:
        # Under another edition the bots have thought about a world that has since been taken back.
        for turn in _due().filter(pk=opened.pk, game__edition=opened.game.edition):
            turn.game, turn.bots_due = game, False
            turn.save(update_fields=["bots_due"])
            bots.send(game, turn, chosen)
            closing.close_if_ready(game, turn)
