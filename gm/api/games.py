"""Making, listing, changing, starting and finalising games."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings as site
from django.db.models import BooleanField, Field, IntegerField, QuerySet
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request

from gm.api import fields, settings
from gm.api.errors import worded
from gm.api.fields import Body, Reply
from gm.api.parsers import form_key
from gm.api.playing import CurrentTurnSerializer, HeadingSerializer, PlaceSerializer
from gm.api.routing import Operation
from gm.contract.limits import MAX_SEATS, MAX_TITLE
from gm.contract.rules import Json
from gm.games import deleting, lifecycle
from gm.games import log as game_log
from gm.games.dashboard import DashboardItem, dashboard_of
from gm.games.permissions import ANY_MODE, member, reader, refereed_game
from gm.games.seat_status import places
from gm.models import Act, Game, Seat, Turn
from gm.models.host_settings import HOST_SETTINGS, bounds
from gm.registry import KINDS, kind_of
from gm.turns import clock, deadlines, quiet
from gm.turns.locking import BadArgument, locked
from gm.turns.schedule import HOUR, zones
from gm.wording.log import word_act


@extend_schema_field({"type": "string", "examples": ["Europe/Moscow"]})
class Zone(serializers.ChoiceField):
    pass


class ScheduleSerializer(Body):
    weekdays = serializers.ListField(child=fields.number(0, 6), min_length=1, help_text="From 0 for Monday.")
    time = serializers.RegexField(HOUR)
    zone = Zone(zones())

    def validate_weekdays(self, days: Sequence[int]) -> list[int]:
        return sorted(set(days))


class QuietHoursSerializer(Body):
    start = serializers.RegexField(HOUR)
    end = serializers.RegexField(HOUR)
    zone = Zone(zones())


def _check_quiet_hours(game: Game) -> None:
    if game.quiet_hours and (refusal := quiet.refusal(game.quiet_hours, deadlines.schedule_of(game))):
        raise BadArgument("invalid", "quiet_hours", refusal)


def _setting_field(column: "Field[Any, Any]", for_request: bool) -> "serializers.Field[Any, Any, Any, Any]":
    if isinstance(column, BooleanField):
        return serializers.BooleanField(required=not for_request)
    if not isinstance(column, IntegerField):
        raise TypeError(f"The API has no field for a setting such as {column.name}.")
    if not for_request:
        return serializers.IntegerField(allow_null=column.null)
    hint = "Null for none." if column.null else None
    return fields.number(*bounds(column), required=False, allow_null=column.null, help_text=hint)


def _setting_fields(for_request: bool) -> dict[str, Any]:
    return {column.name: _setting_field(column, for_request) for column, _section in HOST_SETTINGS}


class ChangesSerializer(Body):
    title = serializers.CharField(max_length=MAX_TITLE, required=False)
    schedule = ScheduleSerializer(required=False, allow_null=True, help_text="In place of `turn_hours`.")
    quiet_hours = QuietHoursSerializer(
        required=False, allow_null=True, help_text="No deadline falls in them."
    )
    settings = fields.JsonObject(required=False, help_text="Any part of the game's own settings.")

    def get_fields(self) -> dict[str, Any]:
        return {**super().get_fields(), **_setting_fields(for_request=True)}


class NewGameSerializer(ChangesSerializer):
    kind = serializers.ChoiceField(list(KINDS))
    title = serializers.CharField(max_length=MAX_TITLE)
    seats = fields.number(2, MAX_SEATS)
    language = serializers.ChoiceField(site.LANGUAGES, required=False, help_text="Of generated names.")
    like = serializers.SlugField(required=False, help_text="A game that you run, whose rules it starts from.")


class _Negated(serializers.BooleanField):
    def to_representation(self, value: Any) -> bool:
        return not value


class NamedGameSerializer(HeadingSerializer):
    id = serializers.CharField(source="slug", help_text="The `slug` in the addresses of its routes.")
    paused = serializers.BooleanField()
    live = serializers.BooleanField(source="mode.at_table")
    sandbox = serializers.BooleanField(source="mode.sandbox")
    solo = _Negated(source="mode.has_gm")


class ListedGameSerializer(Reply):
    game = NamedGameSerializer()
    seat = serializers.IntegerField(source="seat.number", allow_null=True, help_text="Null if you run it.")
    turn = CurrentTurnSerializer()
    waits_for_you = serializers.BooleanField(source="urgent")
    unread = serializers.IntegerField()


class SetGameSerializer(NamedGameSerializer):
    language = serializers.CharField()
    schedule = ScheduleSerializer(allow_null=True)
    quiet_hours = QuietHoursSerializer(allow_null=True)
    settings = serializers.SerializerMethodField()

    def get_fields(self) -> dict[str, Any]:
        return {**super().get_fields(), **_setting_fields(for_request=False)}

    def get_settings(self, game: Game) -> Json:
        return settings.in_full(kind_of(game), game.settings)


class GameSerializer(Reply):
    game = SetGameSerializer()
    commitment = serializers.CharField(source="game.commitment")
    seat = serializers.IntegerField(source="seat.number", allow_null=True, help_text="Null if you run it.")
    turn = CurrentTurnSerializer()
    seats = PlaceSerializer(many=True)


class StartSerializer(Body):
    bots = serializers.BooleanField(default=False, help_text="Seat bots in the empty seats, or drop those.")


class ActSerializer(Reply):
    turn = serializers.IntegerField()
    code = serializers.CharField(help_text="Not stable.")
    text = serializers.SerializerMethodField()
    until = serializers.DateTimeField(allow_null=True, help_text="The new deadline, if it set one.")
    author = serializers.CharField(source="signature")
    public = serializers.BooleanField()
    at = serializers.DateTimeField(source="created_at")

    def get_text(self, act: Act) -> str:
        return word_act(act)


def described(game: Game, seat: Seat | None = None) -> Json:
    """As it is now, for its GM or for that seat."""
    game = Game.objects.get(pk=game.pk)
    turn = Turn.current(game)
    return {"game": game, "seat": seat, "turn": turn, "seats": places(game, turn, for_gm=seat is None)}


@Operation("GET", ListedGameSerializer, paged=True)
def my_games(request: Request) -> list[DashboardItem]:
    """List the games that you play or run."""
    return sorted(dashboard_of(reader(request)), key=lambda item: item.game.pk)


@Operation("POST", GameSerializer, NewGameSerializer, heavy=True, keyed=True)
def create_game(request: Request, body: Json) -> Json:
    """Make a game, with you as its GM.

    What is left out is as on the page for a new game. `seats/` then gives the invitations.
    """
    kind, seats = KINDS[body.pop("kind")], body.pop("seats")
    customs = kind.customs
    usual = {
        "language": get_language(),
        "turn_hours": customs.turn_hours,
        "auto_publish": customs.auto_publish,
    }
    first: Json = {}
    if like := body.pop("like", None):
        earlier = Game.objects.run_by(reader(request)).filter(kind_key=kind.key, slug=like).first()
        if earlier is None:
            raise BadArgument("not_found", "like", _("You run no such game of this kind."))
        first = kind.pages.settings_form.copied_from(earlier)
    body["settings"] = settings.changed(kind, first, body.get("settings", {}), begun=False)
    game = Game(gm=reader(request), kind_key=kind.key, form_key=form_key(request), **usual | body)
    _check_quiet_hours(game)
    with worded(kind, "seats"):
        return described(lifecycle.create(game, seats))


@Operation("GET", GameSerializer)
def game(request: Request, slug: str) -> Json:
    """Read a game's settings, its seats and where it stands."""
    return described(*member(request, slug))


@Operation("PATCH", GameSerializer, ChangesSerializer)
def change_game(request: Request, slug: str, body: Json) -> Json:
    """GM: change its settings."""
    # Locked, so that nobody's first submission slips in between the check and the change.
    with locked(refereed_game(request, slug).pk) as edited:
        rules = edited.settings
        if "settings" in body:
            rules = settings.changed(kind_of(edited), rules, body.pop("settings"), lifecycle.begun(edited))
        for name, value in body.items():
            setattr(edited, name, value)
        _check_quiet_hours(edited)
        with worded(kind_of(edited), "settings"):
            lifecycle.change(edited, rules, reader(request))
    return described(edited)


@Operation("DELETE")
def delete_game(request: Request, slug: str) -> None:
    """GM: delete a live table, a sandbox, a lobby or an imported copy, if no other account is in it."""
    deleting.delete(refereed_game(request, slug, ANY_MODE), reader(request))


@Operation("POST", GameSerializer, StartSerializer)
def start(request: Request, slug: str, body: Json) -> Json:
    """GM: close the set-up, which is then reviewed like any turn."""
    game = refereed_game(request, slug)
    with worded(kind_of(game)):
        lifecycle.start(game, reader(request), with_bots=body["bots"])
    return described(game)


@Operation("POST", GameSerializer)
def pause(request: Request, slug: str) -> Json:
    """GM: stop the clock."""
    game = refereed_game(request, slug)
    clock.pause(game, reader(request))
    return described(game)


@Operation("POST", GameSerializer)
def resume(request: Request, slug: str) -> Json:
    """GM: start the clock again."""
    game = refereed_game(request, slug)
    clock.resume(game, reader(request))
    return described(game)


@Operation("POST", GameSerializer)
def finalise(request: Request, slug: str) -> Json:
    """GM: open an ended game's secrets to its players, for good."""
    game = refereed_game(request, slug, ANY_MODE)
    lifecycle.finalise(game, reader(request))
    return described(game)


@Operation("GET", ActSerializer, paged=True)
def log(request: Request, slug: str) -> QuerySet[Act]:
    """List what the GMs have done.

    A player gets the announcements alone, until the game is finalised.
    """
    return game_log.readable(*member(request, slug)).order_by("pk")
