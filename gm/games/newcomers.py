"""Seats that join a running game by a ruling. Each is shelved until the turn with its ruling is published."""

from dataclasses import dataclass

from django.db.models import Max
from django.utils.translation import gettext as _

from gm.contract.matching import tidy
from gm.contract.rules import Json, seats_joining
from gm.games import seating, through_gm
from gm.games.quotas import check_seats
from gm.models import Game, Ruling, Seat, Turn, User
from gm.registry import kind_of
from gm.turns import rulings
from gm.turns.locking import Conflict, locked, not_started

#: The rules number their own seats upwards from the highest, and may do so anew after a take-back. This
#: leaves room for all of those, so that a newcomer's number, and with it his talk, is never another's.
#: It is one more than a multiple of 36, so the seat looks as the next in line would.
_STRIDE = 109


@dataclass(frozen=True)
class Player:
    """Who plays the new seat. With nobody, it gets an invitation."""

    user: User | None = None
    nickname: str = ""
    bot: bool = False


def is_possible(game: Game) -> bool:
    return kind_of(game).customs.joins_late and game.mode.remote and game.status == Game.Status.RUNNING


def check_room(game: Game) -> None:
    if game.status == Game.Status.SET_UP:
        raise not_started()
    if not is_possible(game):
        raise Conflict("no_newcomers", _("No new seat can join this game now."))
    check_seats(game.seats.filter(npc=False).count() + seating.joining(game).count() + 1)


def waiting_rulings(game: Game) -> list[Ruling]:
    unpublished = Ruling.objects.filter(turn__game=game, turn__published_at=None)
    return [ruling for ruling in unpublished if seats_joining([ruling.content])]


def add(game: Game, content: Json, title: str, player: Player, reason: str, by: User) -> Seat:
    """`content` is the ruling, but for its `seat`. Call it under the game's lock."""
    check_room(game)
    number = Seat.with_shelved.filter(game=game).aggregate(last=Max("number"))["last"] + _STRIDE
    seat = Seat(game=game, number=number, title=title, shelved=True, user=player.user, bot=player.bot)
    if player.nickname:
        seat.nickname = tidy(player.nickname)
        through_gm.check_nickname(game, seat, seat.nickname)
    if player.user:
        if why := seating.why_barred(seat, player.user):
            raise Conflict("barred", why)
        seating.let_in(game, player.user)
    seat.save()
    rulings.add_unseen(Turn.current(game), content | {"seat": number}, reason, by)
    return seat


def withdraw(game: Game, number: int, by: User) -> None:
    with locked(game.pk) as game:
        if game.seats.filter(number=number).exists():
            raise Conflict("published", _("That turn has already been published."))
        for ruling in waiting_rulings(game):
            if ruling.content["seat"] == number:
                rulings.withdraw_unseen(ruling, by)
