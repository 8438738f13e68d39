"""A game's public page, and applications to play in it."""

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request

from gm.api.fields import Body, Reply
from gm.api.routing import Operation
from gm.contract.limits import LARGEST, MAX_APPLICATION, MAX_PREMISE
from gm.contract.rules import Json
from gm.games import applications, newcomers, public_page
from gm.games.modes import BY_POST
from gm.games.permissions import reader, refereed_game, require
from gm.models import Application, Game
from gm.wording.public_page import word_pace


class PublicPageSerializer(Reply):
    title = serializers.CharField()
    kind = serializers.CharField()
    gm = serializers.CharField()
    premise = serializers.CharField(help_text="In Markdown.")
    pace = serializers.CharField(help_text="In words.")
    seats = serializers.IntegerField()
    free_seats = serializers.IntegerField()
    public = serializers.BooleanField()
    recruiting = serializers.BooleanField(help_text="Whether it takes applications while it is public.")
    link = serializers.CharField()


class PageChangeSerializer(Body):
    premise = serializers.CharField(max_length=MAX_PREMISE, allow_blank=True, required=False)
    public = serializers.BooleanField(required=False)
    recruiting = serializers.BooleanField(required=False)


class OwnApplicationSerializer(Reply):
    player = serializers.CharField(source="user.username")
    text = serializers.CharField()
    status = serializers.CharField(help_text="`waiting`, `setting-up`, `accepted` or `declined`.")
    answer = serializers.CharField()


class ApplicationSerializer(OwnApplicationSerializer):
    id = serializers.IntegerField()


class ApplyingSerializer(Body):
    text = serializers.CharField(max_length=MAX_APPLICATION)


class DecliningSerializer(Body):
    answer = serializers.CharField(max_length=MAX_APPLICATION, allow_blank=True, default="")


class AcceptingSerializer(DecliningSerializer):
    seat = serializers.IntegerField(
        min_value=1,
        max_value=LARGEST,
        allow_null=True,
        help_text="A free seat or a bot's; null for a new one.",
    )


def _page(game: Game) -> Json:
    seats = public_page.seats(game)
    own = {name: getattr(game, name) for name in ("title", "premise", "public", "recruiting")}
    derived = {"pace": word_pace(game), "seats": seats.total, "free_seats": len(seats.free)}
    return (
        own | derived | {"kind": game.kind_key, "gm": game.referee.username, "link": public_page.link(game)}
    )


@Operation("GET", PublicPageSerializer)
def game_page(request: Request, slug: str) -> Json:
    """Read a game's page, if it is public or you run the game."""
    game = public_page.find(slug)
    require(game.public or game.is_run_by(reader(request)))
    return _page(game)


@Operation("PATCH", PublicPageSerializer, PageChangeSerializer)
def change_game_page(request: Request, slug: str, body: Json) -> Json:
    """GM: write the premise, make the page public or withdraw it, and take applications or stop."""
    game = refereed_game(request, slug, [BY_POST])
    public_page.change(game, reader(request), **body)
    return _page(public_page.find(slug))


@Operation("GET", OwnApplicationSerializer)
def my_application(request: Request, slug: str) -> Application:
    """Read your application, and the GM's answer."""
    return get_object_or_404(reader(request).applications, game__slug=slug)


@Operation("PUT", OwnApplicationSerializer, ApplyingSerializer, heavy=True)
def apply_to_play(request: Request, slug: str, body: Json) -> Application:
    """Apply to a game whose page is public, or change your words while you wait."""
    game = public_page.find(slug)
    require(game.public)
    return applications.apply(game, reader(request), body["text"])


@Operation("DELETE")
def withdraw_application(request: Request, slug: str) -> None:
    """Withdraw your application, unless it was declined or has given you a seat."""
    own = my_application(request, slug)
    applications.withdraw(own.game, own.user)


@Operation("GET", ApplicationSerializer, paged=True)
def list_applications(request: Request, slug: str) -> list[Application]:
    """GM: list the applications, the oldest first."""
    return list(refereed_game(request, slug, [BY_POST]).applications.select_related("user"))


@Operation("POST", ApplicationSerializer, AcceptingSerializer)
def accept_application(request: Request, slug: str, application: int, body: Json) -> Application:
    """GM: give an applicant a seat.

    A new seat in a running game is one that he sets up himself.
    """
    seen = _application(request, slug, application)
    applications.accept(seen, body["seat"], body["answer"], reader(request))
    return _application(request, slug, application)


@Operation("POST", ApplicationSerializer, DecliningSerializer)
def decline_application(request: Request, slug: str, application: int, body: Json) -> Application:
    """GM: decline an application."""
    applications.decline(_application(request, slug, application), body["answer"], reader(request))
    return _application(request, slug, application)


@Operation("DELETE")
def withdraw_newcomer(request: Request, slug: str, seat: int) -> None:
    """GM: withdraw the ruling that adds a seat, until its turn is published."""
    newcomers.withdraw(refereed_game(request, slug, [BY_POST]), seat, reader(request))


def _application(request: Request, slug: str, pk: int) -> Application:
    return get_object_or_404(refereed_game(request, slug, [BY_POST]).applications, pk=pk)
