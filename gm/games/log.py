"""A game's log of what its GMs did."""

from typing import Any

from django.db.models import QuerySet

from gm.contract.rules import Json
from gm.models import Act, Game, Seat, User
from gm.notifications import notices

#: The codes of the acts by which a player leaves his seat.
DEPARTURES = ("resigned", "replaced")


def record(game: Game, author: User | None, code: str, /, **data: Any) -> Act:
    """An entry that only GMs see until the game is finalised. Call it under the game's lock."""
    return game.acts.create(author=author, turn=game.turns_published, code=code, data=data)


def announce(game: Game, author: User | None, code: str, /, **data: Any) -> Act:
    """An entry of which everybody in the game is told at once, so its data must hold no secret."""
    act = game.acts.create(author=author, turn=game.turns_published, code=code, data=data, public=True)
    notices.announced(act)
    return act


def is_open_to(game: Game, seat: Seat | None) -> bool:
    """Whether that seat's player, or with none a GM, may read more than the announcements."""
    return seat is None or game.status == Game.Status.FINALISED


def readable(game: Game, seat: Seat | None) -> QuerySet[Act]:
    acts = game.acts.select_related("author")
    return acts if is_open_to(game, seat) else acts.filter(public=True)


def naming(seat: Seat) -> Json:
    """The data of an act that is about a seat."""
    return {"seat": seat.number, "title": seat.title, "player": seat.player}
