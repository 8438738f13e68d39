"""A seat's view, orders and reports."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request

from gm.api import fields
from gm.api.errors import worded
from gm.api.fields import Body, Reply
from gm.api.lookups import AsSeat, seat_asked, turn_of
from gm.api.routing import Operation
from gm.contract.limits import MAX_MESSAGE
from gm.contract.rules import Json
from gm.games.forerunners import Forerunners
from gm.games.permissions import reader, viewing
from gm.games.seat_status import places
from gm.models import Game, Report, Seat, Submission, Turn
from gm.registry import kind_of
from gm.turns.submitting import SALT_PATTERN, Sending, submit


class HeadingSerializer(Reply):
    title = serializers.CharField()
    kind = serializers.CharField(source="kind_key")
    status = serializers.ChoiceField(Game.Status.values)


class CurrentTurnSerializer(Reply):
    number = serializers.IntegerField(help_text="The set-up is turn 0.")
    open = serializers.BooleanField(source="takes_orders")
    deadline = serializers.DateTimeField(allow_null=True)
    phase = serializers.CharField(source="phase.name", help_text="Its wording is not stable.")


class PlaceSerializer(Reply):
    seat = serializers.IntegerField(source="seat.number")
    title = serializers.CharField(source="seat.title")
    description = serializers.CharField(source="seat.description", help_text="In its player's own words.")
    npc = serializers.BooleanField(source="seat.npc")
    out = serializers.BooleanField(source="seat.out")
    won = serializers.BooleanField(source="seat.won")
    public = serializers.DictField(help_text="What the whole table may see of its submission.")
    sent = serializers.BooleanField()
    ready = serializers.BooleanField()


class ViewSerializer(Reply):
    game = HeadingSerializer()
    commitment = serializers.CharField(help_text="The SHA-256 of the secret that the dice come from.")
    seat = serializers.IntegerField()
    turn = CurrentTurnSerializer()
    seats = PlaceSerializer(many=True)
    view = serializers.DictField(help_text="All that the seat knows. docs/api.md lists its keys.")


class SendingSerializer(Body):
    turn = fields.number()
    revision = serializers.IntegerField(min_value=0, help_text="That of your latest receipt, or 0.")
    content = fields.Content()
    ready = serializers.BooleanField(default=False)
    salt = serializers.RegexField(SALT_PATTERN, required=False)
    request = fields.prose(required=False, allow_blank=True, help_text="To the GM. Left out, it stays.")
    message = serializers.CharField(
        max_length=MAX_MESSAGE,
        required=False,
        allow_blank=True,
        help_text="What it was read from, if anything.",
    )


class ReceiptSerializer(Reply):
    turn = serializers.IntegerField()
    revision = serializers.IntegerField()
    content = serializers.DictField(allow_null=True)
    ready = serializers.BooleanField()
    salt = serializers.CharField(allow_null=True, help_text="Never shown to a GM.")


class RevisionSerializer(ReceiptSerializer):
    request = serializers.CharField()
    message = serializers.CharField()
    source = serializers.ChoiceField(Submission.Source.values)  # type: ignore[assignment]
    at = serializers.DateTimeField()


class ReportSerializer(Reply):
    turn = serializers.IntegerField(source="turn.number")
    events = fields.events()
    news = serializers.CharField(help_text="The GM's words for everybody, in Markdown.")
    note = serializers.CharField(help_text="Those for this seat alone.")
    answer = serializers.SerializerMethodField(help_text="His answer to its request.")

    def get_answer(self, report: Report) -> str:
        return Forerunners(report.seat).answer(report)


@Operation("GET", ViewSerializer, query=AsSeat)
def view(request: Request, slug: str, query: Json) -> Json:
    """Read the game, its current turn and all that your seat knows."""
    seat = seat_asked(request, slug, query)
    game, turn = seat.game, Turn.current(seat.game)
    return {
        "game": game,
        "commitment": game.commitment,
        "seat": seat.number,
        "turn": turn,
        "seats": places(game, turn),
        "view": kind_of(game).rules.view(kind_of(game).storage.load(game), seat.number),
    }


@Operation("GET", ReceiptSerializer, query=AsSeat)
def orders(request: Request, slug: str, query: Json) -> Json:
    """Read your receipt for the current turn."""
    seat = seat_asked(request, slug, query)
    turn = Turn.current(seat.game)
    if saved := turn.submission_of(seat):
        return _receipt(request, seat, turn, saved)
    return {"turn": turn.number, "revision": 0, "content": None, "ready": False, "salt": None}


@Operation("PUT", ReceiptSerializer, SendingSerializer, AsSeat)
def send_orders(request: Request, slug: str, body: Json, query: Json) -> Json:
    """Replace all that you have sent for the turn.

    If any part is refused, nothing is saved. Repeating it gives the same receipt.
    """
    seat = seat_asked(request, slug, query)
    with worded(kind_of(seat.game), "content"):
        saved = submit(seat, reader(request), Sending(**body))
    return _receipt(request, seat, saved.turn, saved)


@Operation("GET", RevisionSerializer, query=AsSeat, paged=True)
def receipts(request: Request, slug: str, number: int, query: Json) -> list[Json]:
    """List every revision of a turn, of which the last one runs."""
    seat = seat_asked(request, slug, query)
    turn = turn_of(seat.game, number)
    return [
        _receipt(request, seat, turn, each)
        for each in turn.submissions.filter(seat=seat).order_by("revision")
    ]


@Operation("GET", ReportSerializer, query=AsSeat, paged=True)
def reports(request: Request, slug: str, query: Json) -> QuerySet[Report]:
    """List your reports."""
    return seat_asked(request, slug, query).reports.select_related("turn").order_by("turn__number")


@Operation("GET", ReportSerializer, query=AsSeat)
def report(request: Request, slug: str, number: int, query: Json) -> Report:
    """Read your report on a published turn."""
    return get_object_or_404(seat_asked(request, slug, query).reports, turn__number=number)


def _receipt(request: Request, seat: Seat, turn: Turn, saved: Submission) -> Json:
    return {
        "turn": turn.number,
        "revision": saved.revision,
        "content": saved.content,
        "ready": saved.ready,
        # A GM can have the secret, and with the salts he would know the dice.
        "salt": None if viewing(request, seat) else saved.salt,
        "request": saved.request if viewing(request, seat) else Forerunners(seat).request(saved),
        "message": saved.message if viewing(request, seat) else Forerunners(seat).message(saved),
        "source": saved.source,
        "at": saved.created_at,
    }
