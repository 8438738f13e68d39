"""Giving an empty seat to a bot, and taking it back."""

from django.utils.translation import gettext as _

from gm.games import bots, log
from gm.models import Game, Seat, Turn, User
from gm.registry import kind_of
from gm.turns import closing, opening
from gm.turns.locking import Conflict, locked


def set_bot(game: Game, number: int, plays: bool, by: User) -> None:
    with locked(game.pk) as game:
        seat = game.seats.filter(number=number, user=None, nickname="", npc=False).first()
        if seat is None or game.over:
            raise Conflict("not_free", _("That seat is no longer free."))
        if plays and not kind_of(game).tools.bot:
            raise Conflict("no_bot", _("This game has no bots."))
        if seat.bot != plays:
            # Until the start nobody has a turn that depends on it.
            tell = log.record if game.in_lobby else log.announce
            tell(game, by, "bot_seated" if plays else "bot_left", **log.naming(seat))
            (seat_bot if plays else unseat_bot)(game, seat)


def seat_bot(game: Game, seat: Seat) -> None:
    """Orders that a person has saved still run. Call it under the game's lock."""
    seat.bot = True
    seat.save(update_fields=["bot"])
    turn = Turn.current(game)
    # A bot sets up only as the game starts, when it can see who else is in.
    if turn.number and turn.status == Turn.Status.OPEN:
        bots.play(game, turn)
        closing.close_if_ready(game, turn)


def unseat_bot(game: Game, seat: Seat) -> None:
    """The bot's orders stay, and the turn waits for the newcomer. Call it under the game's lock."""
    seat.bot = False
    seat.save(update_fields=["bot"])
    opening.unready(seat)
