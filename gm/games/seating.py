"""Seats and their invitations."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from gm.accounts import link_tokens
from gm.accounts.registration import save_new
from gm.contract.limits import MAX_SEAT_NUMBER
from gm.contract.rules import seats_joining
from gm.games import bot_seats, log
from gm.games.quotas import check_real, check_seats
from gm.models import Application, Game, Invitation, Ruling, Seat, Turn, User
from gm.telegram import ties
from gm.turns import deadlines
from gm.turns.locking import Conflict, locked


@contextmanager
def _setting_up(game_id: int) -> Iterator[Game]:
    with locked(game_id) as game:
        if not game.in_lobby:
            raise Conflict("started", _("The game has already started."))
        yield game


def next_number(game: Game) -> int:
    taken = set(game.seats.values_list("number", flat=True))
    return next(number for number in count(1) if number not in taken)


def add_seat(game: Game, number: int, by: User) -> None:
    """The caller names the number, so that asking twice adds one seat."""
    with _setting_up(game.pk) as game:
        if game.seats.filter(number=number).exists():
            return
        check_seats(game.seats.count() + 1)
        if not 1 <= number <= MAX_SEAT_NUMBER:
            raise Conflict("full", _("A seat's number is from 1 to %(most)s.") % {"most": MAX_SEAT_NUMBER})
        seat = game.seats.create(number=number)
        invite(seat)
        log.record(game, by, "seat_added", **log.naming(seat))


def drop_seat(game: Game, number: int, player: str, by: User) -> None:
    """`player` is who the GM saw in the seat, so that he does not drop one who has joined since."""
    with _setting_up(game.pk):
        for seat in game.seats.filter(number=number):
            if seat.player != player:
                raise Conflict("seat_taken", _("Somebody has just taken this seat, so it was kept."))
            log.record(game, by, "seat_dropped", **log.naming(seat))
            ties.release(seat)
            seat.delete()


def renew_invitation(game: Game, number: int, by: User) -> None:
    check_real(game)
    with locked(game.pk) as game:
        seat = game.seats.filter(number=number, user=None, npc=False).first()
        if seat is None:
            raise Conflict("not_free", _("That seat is no longer free, so it has no new link."))
        invite(seat)
        log.record(game, by, "invited", **log.naming(seat))


def invite(seat: Seat) -> None:
    if not seat.game.mode.sandbox:
        Invitation.objects.update_or_create(seat=seat, defaults=Invitation.fresh())


def invited_seat(token: str) -> Seat | None:
    """The seat that the link is for, taken or not."""
    live = {"invitation__token_hash": link_tokens.digest(token), "invitation__expires_at__gt": timezone.now()}
    return Seat.objects.filter(**live).select_related("game__gm", "user").first()


def why_barred(seat: Seat, user: User) -> str:
    """Why the user cannot take the seat: he knows secrets that it must not. Empty if he can."""
    if seat.game.is_run_by(user):
        return _("You run this game, so you cannot play in it.")
    if seat.game.departures.filter(user=user).exclude(seat=seat.number).exists():
        return _("You have run this game or held another seat in it, so you cannot take this one.")
    if joining(seat.game).filter(user=user).exists():
        return _("You already have a seat in this game. It opens when the turn is published.")
    return ""


def joining(game: Game) -> QuerySet[Seat]:
    """The seats that a ruling will add once its turn is published."""
    ruled = Ruling.objects.filter(turn__game=game, turn__published_at=None).values_list("content", flat=True)
    return Seat.with_shelved.filter(game=game, shelved=True, number__in=seats_joining(ruled))


def let_in(game: Game, user: User) -> None:
    """He is about to take a part in the game, by whatever way. Call it under the game's lock."""
    User.objects.filter(pk=user.pk).update(guest=False)
    game.applications.filter(user=user).update(status=Application.Status.ACCEPTED)
    # The ruling that gave him an earlier seat may have been withdrawn.
    Seat.with_shelved.filter(game=game, shelved=True, user=user).update(user=None)


def join(seat: Seat, user: User, token: str | None = None) -> Seat:
    """Seat the user, saving his account if it is new. One who has a seat in this game keeps that one."""
    with locked(seat.game_id) as game:
        if user.pk and (own := game.seats.filter(user=user).first()):
            return own
        if user.pk and (why := why_barred(seat, user)):
            raise Conflict("barred", why)
        free = game.seats.filter(pk=seat.pk, user=None).first()
        if free is None or (token and invited_seat(token) != free):
            raise Conflict("spent", _("This link has already been used."))
        if user.pk is None:
            save_new(user)
        let_in(game, user)
        free.user, free.nickname = user, ""
        free.save(update_fields=["user", "nickname"])
        ties.release(free)
        if free.bot:
            bot_seats.unseat_bot(game, free)
        if not game.in_lobby:
            welcome(game, free)
        return free


def welcome(game: Game, seat: Seat) -> None:
    """A newcomer gets time to act, unless he has only left his seat in this turn and taken it again."""
    turn, naming, least = Turn.current(game), log.naming(seat), timezone.now() + deadlines.LEAST_GIVEN
    left = game.acts.filter(code__in=log.DEPARTURES, turn=turn.number, data__player=naming["player"])
    acts = turn.status == Turn.Status.OPEN and turn.is_for(seat)
    if acts and turn.deadline and turn.deadline < least and not left.exists():
        deadlines.move(game, turn, least)
        deadlines.announce(game, turn, None, "seated", **naming)
    else:
        log.announce(game, None, "seated", **naming)
