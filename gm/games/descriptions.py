"""A seat's public description, which its player and the GM may both change."""

from django.utils.translation import gettext as _

from gm.contract.limits import MAX_DESCRIPTION
from gm.contract.matching import tidy
from gm.games import log
from gm.games.permissions import require
from gm.games.quotas import check_length
from gm.models import Game, Seat, User
from gm.models.games import new_edition
from gm.registry import kind_of
from gm.turns.locking import Conflict, locked


def describe(seat: Seat, text: str, by: User) -> None:
    text = tidy(text)
    with locked(seat.game_id) as game:
        # Read again: its player may have been replaced since his request came in.
        held = game.seats.filter(pk=seat.pk)
        require(
            kind_of(game).customs.describes_seats and (game.is_run_by(by) or held.filter(user=by).exists())
        )
        if game.status == Game.Status.FINALISED:
            raise Conflict("finalised", _("The game is finalised, so this can no longer be changed."))
        check_length(text, MAX_DESCRIPTION)
        if not held.exclude(description=text).update(description=text):
            return
        if by.pk != seat.user_id:
            log.record(game, by, "described", **log.naming(seat))
        if game.over:
            # The replay is cached, and shows it.
            game.edition = new_edition()
            game.save(update_fields=["edition"])
