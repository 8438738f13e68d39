"""Seats and their invitations, while a game is being set up."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from gm import tokens
from gm.models import Game, Invitation, Seat, Turn, User
from gm.models.games import MAX_SEATS
from gm.services.accounts import save_new
from gm.services.locking import Conflict, locked

INVITATION_LIFE = timedelta(days=14)


@contextmanager
def _setting_up(game_id: int) -> Iterator[Game]:
    with locked(game_id) as game:
        if not game.turns.filter(number=0, status=Turn.Status.OPEN).exists():
            raise Conflict("started", _("The game has already started."))
        yield game


def add_seat(game: Game, number: int) -> None:
    """The caller names the number, so that asking twice adds one seat."""
    with _setting_up(game.pk):
        if game.seats.filter(number=number).exists():
            return
        if game.seats.count() >= MAX_SEATS:
            raise Conflict("full", _("A game has at most %(most)s seats.") % {"most": MAX_SEATS})
        invite(game.seats.create(number=number))


def drop_seat(game: Game, number: int, player: str) -> None:
    """`player` is who the GM saw in the seat, so that he does not drop one who has joined since."""
    with _setting_up(game.pk):
        for seat in game.seats.filter(number=number):
            if (seat.user.username if seat.user else "") != player:
                raise Conflict("seat_taken", _("Somebody has just taken this seat, so it was kept."))
            seat.delete()


def renew_invitation(game: Game, number: int) -> None:
    with _setting_up(game.pk):
        for seat in game.seats.filter(number=number, user=None):
            invite(seat)


def invite(seat: Seat) -> None:
    nonce = tokens.new()
    fresh = {
        "nonce": nonce,
        "token_hash": tokens.digest(tokens.from_nonce(nonce)),
        "expires_at": timezone.now() + INVITATION_LIFE,
    }
    Invitation.objects.update_or_create(seat=seat, defaults=fresh)


def invited_seat(token: str) -> Seat | None:
    """The seat that the link is for, taken or not."""
    live = {"invitation__token_hash": tokens.digest(token), "invitation__expires_at__gt": timezone.now()}
    return Seat.objects.filter(**live).select_related("game__gm", "user").first()


def join(seat: Seat, user: User) -> Seat:
    """Seat the user, saving his account if it is new. One who has a seat in this game keeps that one."""
    with locked(seat.game_id) as game:
        if user.pk == game.gm_id:
            raise Conflict("referee", _("You run this game, so you cannot play in it."))
        if user.pk and (own := game.seats.filter(user=user).first()):
            return own
        free = game.seats.filter(pk=seat.pk, user=None).first()
        if free is None:
            raise Conflict("spent", _("This link has already been used."))
        if user.pk is None:
            save_new(user)
        free.user = user
        free.save(update_fields=["user"])
        return free
