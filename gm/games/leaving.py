"""A player leaves his seat: he resigns, or the GM replaces him. The seat keeps its whole history."""

from django.utils.translation import gettext as _

from gm.games import bot_seats, bots, log, seating
from gm.models import Game, Seat, Submission, Turn, User
from gm.notifications import notices
from gm.registry import kind_of
from gm.telegram import ties
from gm.turns import closing, opening
from gm.turns.locking import Conflict, locked, not_started

Source = Submission.Source


def can_resign(game: Game) -> bool:
    return game.mode.has_gm and not game.over


def resign(seat: Seat, player: User) -> None:
    """A bot stands in, so that the game does not wait for a seat that its GM did not mean to free."""
    with locked(seat.game_id) as game:
        if not can_resign(game):
            raise Conflict("over", _("You cannot leave a game that is over, or solo practice."))
        for held in game.seats.filter(pk=seat.pk, user=player):
            naming = log.naming(held)
            _detach(game, held)
            if game.in_lobby:
                held.submissions.all().delete()
            stands_in = bool(kind_of(game).tools.bot) and not (game.in_lobby or held.out)
            log.announce(game, None, "resigned", **naming, bot=stands_in)
            if stands_in:
                bot_seats.seat_bot(game, held)


def replace(seat: Seat, player: str, drop_orders: bool, by: User) -> None:
    """`player` is who the GM saw in the seat. An empty seat can only have its orders dropped."""
    with locked(seat.game_id) as game:
        if game.in_lobby:
            raise not_started()
        seat = game.seats.get(pk=seat.pk)
        naming = log.naming(seat)
        if seat.player not in ("", player):
            raise Conflict("seat_taken", _("Somebody has just taken this seat, so it was kept."))
        if seat.player:
            _detach(game, seat)
            log.announce(game, by, "replaced", **naming)
        if drop_orders and _drop_orders(game, seat):
            log.record(game, by, "orders_dropped", **naming)


def pending(seat: Seat) -> list[Submission]:
    """The seat's orders that have yet to run. A set-up is not among them, nor is what everybody has heard."""
    turns = seat.game.turns.filter(number__gt=0, published_at=None)
    return [
        saved for turn in turns if (saved := turn.submission_of(seat)) and not (saved.dropped or saved.final)
    ]


def _detach(game: Game, seat: Seat) -> None:
    if seat.user:
        notices.forget(game, seat.user)
        # Until the start he knows nothing but what he chose himself.
        if not game.in_lobby:
            game.departures.get_or_create(user=seat.user, seat=seat.number)
    seat.user, seat.nickname = None, ""
    seat.save(update_fields=["user", "nickname"])
    ties.release(seat)
    seating.invite(seat)
    opening.unready(seat)


def _drop_orders(game: Game, seat: Seat) -> bool:
    dropped = pending(seat)
    for saved in dropped:
        turn = saved.turn
        if turn.status == Turn.Status.SHELVED:
            # What silence means there is known only once it opens again.
            opening.revise(saved, Source.DROPPED, saved.content)
            continue
        opening.revise(
            saved, Source.DROPPED, kind_of(game).rules.silence(kind_of(game).storage.load(game), seat.number)
        )
        bots.play(game, turn, only=seat)
        if turn.status != Turn.Status.OPEN:
            closing.close(turn)
    return bool(dropped)
