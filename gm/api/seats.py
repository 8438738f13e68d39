"""Who plays a seat and who runs the game."""

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from gm.api.errors import worded
from gm.api.fields import Body, Reply
from gm.api.games import GameSerializer, described
from gm.api.playing import PlaceSerializer
from gm.api.routing import Operation
from gm.contract.limits import MAX_NAME
from gm.contract.rules import Json
from gm.games import bot_seats, co_gms, leaving, seating
from gm.games.permissions import own_seat, reader, refereed_game
from gm.games.seat_status import SeatStatus, places
from gm.games.through_gm import seat_through_gm
from gm.models import Game, Turn
from gm.registry import kind_of
from gm.turns.locking import Conflict


class SeatSerializer(PlaceSerializer):
    player = serializers.SerializerMethodField(help_text="The name of his account, or his nickname.")
    through_gm = serializers.BooleanField(source="seat.through_gm")
    bot = serializers.BooleanField(source="seat.played_by_bot")
    missed = serializers.IntegerField(help_text="The turns for which its player has sent nothing.")
    invitation = serializers.SerializerMethodField(help_text="A free seat's link, while it works.")

    def get_player(self, place: SeatStatus) -> str | None:
        return place.seat.player or None

    def get_invitation(self, place: SeatStatus) -> str | None:
        invitation = None if place.seat.user else getattr(place.seat, "invitation", None)
        return invitation.link if invitation else None


class JoiningSerializer(Body):
    link = serializers.CharField(max_length=500, help_text="An invitation to play or to be a co-GM.")


class Holder(serializers.Serializer[None]):
    player = serializers.CharField(default="", help_text="Whom you saw in the seat, if anybody.")


class BotSerializer(Body):
    bot = serializers.BooleanField()


class NicknameSerializer(Body):
    player = serializers.CharField(max_length=MAX_NAME, help_text="His nickname.")


class ReplacingSerializer(Body):
    player = serializers.CharField(allow_null=True, help_text="Whom you saw in the seat.")
    orders = serializers.ChoiceField(
        ["keep", "drop"], help_text="What becomes of those that have yet to run."
    )


class RefereesSerializer(Reply):
    gm = serializers.CharField()
    co_gms = serializers.ListField(child=serializers.CharField())
    invitation = serializers.CharField(allow_null=True, help_text="Shown to the GM, and to no co-GM.")


class DismissalSerializer(Body):
    name = serializers.CharField()


@Operation("POST", GameSerializer, JoiningSerializer, heavy=True)
def join(request: Request, body: Json) -> Json:
    """Accept an invitation."""
    user, token = reader(request), body["link"].rstrip("/").rpartition("/")[2]
    if seat := seating.invited_seat(token):
        return described(seat.game, seating.join(seat, user, token))
    link = co_gms.invitation(token)
    if link is None:
        raise Conflict("spent", _("This link no longer works"))
    if link.used_by != user:
        co_gms.accept(link, user)
    return described(link.game)


@Operation("POST")
def resign(request: Request, slug: str) -> None:
    """Give up your seat."""
    leaving.resign(own_seat(request, slug), reader(request))


@Operation("GET", SeatSerializer, paged=True)
def seats(request: Request, slug: str) -> list[SeatStatus]:
    """GM: list the seats, with their players and invitations."""
    return _places(refereed_game(request, slug))


@Operation("PUT", SeatSerializer)
def add_seat(request: Request, slug: str, seat: int) -> SeatStatus:
    """GM: add a seat with that number, before the start."""
    game = refereed_game(request, slug)
    seating.add_seat(game, seat, reader(request))
    return _place(game, seat)


@Operation("DELETE", query=Holder)
def drop_seat(request: Request, slug: str, seat: int, query: Json) -> None:
    """GM: drop a seat, before the start."""
    seating.drop_seat(refereed_game(request, slug), seat, query["player"], reader(request))


@Operation("POST", SeatSerializer)
def renew_invitation(request: Request, slug: str, seat: int) -> SeatStatus:
    """GM: give a free seat a new link, which ends its old one."""
    game = refereed_game(request, slug)
    seating.renew_invitation(game, seat, reader(request))
    return _place(game, seat)


@Operation("PUT", SeatSerializer, BotSerializer)
def set_bot(request: Request, slug: str, seat: int, body: Json) -> SeatStatus:
    """GM: give a free seat to a bot, or take it back."""
    game = refereed_game(request, slug)
    bot_seats.set_bot(game, seat, body["bot"], reader(request))
    return _place(game, seat)


@Operation("PUT", SeatSerializer, NicknameSerializer)
def set_through_gm(request: Request, slug: str, seat: int, body: Json) -> SeatStatus:
    """GM: give a free seat to a player who has no account and writes to you, or correct his nickname."""
    game = refereed_game(request, slug)
    with worded(kind_of(game)):
        seat_through_gm(get_object_or_404(game.seats, number=seat), reader(request), body["player"])
    return _place(game, seat)


@Operation("POST", SeatSerializer, ReplacingSerializer)
def replace_player(request: Request, slug: str, seat: int, body: Json) -> SeatStatus:
    """GM: take a seat from its player, after the start, and get a link for the next."""
    game = refereed_game(request, slug)
    held = get_object_or_404(game.seats, number=seat, npc=False)
    leaving.replace(held, body["player"] or "", body["orders"] == "drop", reader(request))
    return _place(game, seat)


@Operation("GET", RefereesSerializer)
def referees(request: Request, slug: str) -> Json:
    """GM: see who runs the game."""
    return _referees(request, refereed_game(request, slug))


@Operation("PUT", RefereesSerializer)
def invite_co_gm(request: Request, slug: str) -> Json:
    """GM: get a link for a co-GM.

    A co-GM cannot.
    """
    game = refereed_game(request, slug)
    co_gms.invite(game, reader(request))
    return _referees(request, game)


@Operation("DELETE")
def uninvite_co_gm(request: Request, slug: str) -> None:
    """GM: withdraw that link."""
    co_gms.withdraw(refereed_game(request, slug), reader(request))


@Operation("POST", None, DismissalSerializer)
def dismiss_co_gm(request: Request, slug: str, body: Json) -> None:
    """GM: dismiss a co-GM.

    A co-GM can name only himself.
    """
    co_gms.dismiss(refereed_game(request, slug), body["name"], reader(request))


def _referees(request: Request, game: Game) -> Json:
    gm, *others = (user.username for user in game.referees())
    invitation = co_gms.open_invitation(game) if game.gm_id == request.user.pk else None
    return {"gm": gm, "co_gms": others, "invitation": invitation and invitation.link}


def _places(game: Game) -> list[SeatStatus]:
    return places(game, Turn.current(game), for_gm=True)


def _place(game: Game, number: int) -> SeatStatus:
    for place in _places(game):
        if place.seat.number == number:
            return place
    raise Http404
