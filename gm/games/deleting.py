"""Deleting a game in which nobody but its GM has a stake."""

from django.utils.translation import gettext as _

from gm.games import hidden_games
from gm.models import Application, Game, User
from gm.turns.locking import Conflict
from gm.wording.signs import listed


def check(game: Game, by: User) -> None:
    """Raises Conflict unless he may delete it."""
    if game.gm_id != by.pk:
        raise Conflict("not_owner", _("Only the GM who made a game can delete it."))
    if game.mode.remote and not (game.imported or game.in_lobby):
        raise Conflict("started", _("A game by post that has started cannot be deleted. You can end it."))
    players = game.seats.exclude(user=None).exclude(user=by).values_list("user__username", flat=True)
    if others := [*players, *game.co_gms.values_list("username", flat=True)]:
        text = _("Other people are in this game: %(names)s. It can be deleted once they have left it.")
        raise Conflict("not_alone", text % {"names": listed(others)})
    if game.applications.filter(status=Application.Status.WAITING).exists():
        raise Conflict("applications", _("Somebody has applied to this game. Answer him first."))


def delete(game: Game, by: User) -> None:
    hidden_games.delete(game, lambda now: check(now, by))
