"""The GM's work on a turn: closing it, reviewing its draft, publishing it and taking it back."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from gm.api import fields
from gm.api.errors import Invalid, dotted, error
from gm.api.fields import Body, Reply
from gm.api.lookups import turn_of
from gm.api.parsers import form_key
from gm.api.routing import Operation
from gm.contract.limits import MAX_TURN_HOURS
from gm.contract.rules import Json
from gm.games.permissions import ANY_MODE, reader, refereed_game
from gm.games.seat_status import requests
from gm.models import Game, Turn
from gm.turns import clock, closing, publishing, review, undoing
from gm.turns.locking import Conflict, locked
from gm.turns.prose import leaks_in, prose_keys, save_prose


class ListedTurnSerializer(Reply):
    number = serializers.IntegerField()
    phase = serializers.CharField(source="phase.name", help_text="Its wording is not stable.")
    status = serializers.ChoiceField(Turn.Status.values)
    stuck = serializers.BooleanField(help_text="It has failed three times, and waits for `retry/`.")
    deadline = serializers.DateTimeField(allow_null=True)
    published_at = serializers.DateTimeField(allow_null=True)


class DraftSerializer(Reply):
    number = serializers.IntegerField()
    log = fields.events(help_text="All that happened. Its vocabulary is not stable.")
    reports = serializers.DictField(child=fields.events(), help_text="What each seat is told, by its number.")
    standings = fields.events()
    snapshot = serializers.DictField(help_text="The world after the turn, as an export holds it.")


class MadeRulingSerializer(Reply):
    content = serializers.DictField(source="ruling.content")
    reason = serializers.CharField(source="ruling.reason")
    author = serializers.CharField(source="ruling.signature")
    text = serializers.CharField()
    void = serializers.CharField(help_text='Why it is not carried out, or "".')


class ProseSerializer(Body):
    news = fields.prose(required=False, allow_blank=True, help_text="For everybody, in Markdown.")
    notes = serializers.DictField(
        child=fields.prose(allow_blank=True), required=False, help_text="For one seat each, by its number."
    )
    answers = serializers.DictField(
        child=fields.prose(allow_blank=True), required=False, help_text="To the seats' requests."
    )


class LeakSerializer(Reply):
    secret = serializers.CharField()
    readers = serializers.ListField(child=serializers.CharField())


class TurnSerializer(Reply):
    turn = ListedTurnSerializer()
    requests = serializers.DictField(child=serializers.CharField(), help_text="By the seat's number.")
    draft = DraftSerializer(allow_null=True, help_text="Null until the turn is resolved.")
    rulings = MadeRulingSerializer(many=True, help_text="Those of the draft.")
    prose = ProseSerializer()
    leaks = LeakSerializer(many=True, help_text="The secrets that the prose would give away.")
    void = serializers.ListField(
        child=serializers.CharField(), help_text="The rulings and orders that publishing would leave void."
    )


class ExtensionSerializer(Body):
    hours = fields.number(1, MAX_TURN_HOURS)


class PublishingSerializer(Body):
    draft = fields.number(1, help_text="The number of the draft that you have read.")
    despite_leaks = serializers.BooleanField(default=False)


class TakingBackSerializer(Body):
    published_at = serializers.DateTimeField(
        help_text="As you read it, so that no later publishing is undone."
    )


def reviewed(game: Game, number: int) -> Json:
    # Locked, so that the draft and its rulings are of one moment.
    with locked(game.pk) as game:
        turn = turn_of(game, number)
        draft = turn.draft()
        keys = {each["seat"]: prose_keys(each["seat"]) for each in (draft.standings if draft else ())}
        by_seat = {
            f"{part}s": {seat: turn.prose[its[part]] for seat, its in keys.items() if its[part] in turn.prose}
            for part in ("note", "answer")
        }
        return {
            "turn": turn,
            "requests": {seat.number: text for seat, text in requests(turn)},
            "draft": draft,
            "rulings": review.rulings(turn, draft) if draft else [],
            "prose": {"news": turn.prose.get("all", ""), **by_seat},
            "leaks": leaks_in(turn, draft) if draft else [],
            "void": review.cautions(turn, draft) if draft else [],
        }


@Operation("GET", ListedTurnSerializer, paged=True)
def turns(request: Request, slug: str) -> QuerySet[Turn]:
    """GM: list the turns."""
    return refereed_game(request, slug, ANY_MODE).turns.order_by("number")


@Operation("GET", TurnSerializer)
def turn(request: Request, slug: str, number: int) -> Json:
    """GM: read a turn and its draft.

    A closed turn is resolved in the background. Ask again until it has a draft or is stuck.
    """
    return reviewed(refereed_game(request, slug, ANY_MODE), number)


@Operation("POST", TurnSerializer)
def close(request: Request, slug: str, number: int) -> Json:
    """GM: close an open turn now."""
    game = refereed_game(request, slug)
    closing.close_now(game, number, reader(request))
    return reviewed(game, number)


@Operation("POST", TurnSerializer, ExtensionSerializer, keyed=True)
def extend(request: Request, slug: str, number: int, body: Json) -> Json:
    """GM: put an open turn's deadline off."""
    game = refereed_game(request, slug)
    clock.extend(game, number, body["hours"], form_key(request), reader(request))
    return reviewed(game, number)


@Operation("POST", TurnSerializer)
def retry(request: Request, slug: str, number: int) -> Json:
    """GM: have a stuck turn tried again."""
    game = refereed_game(request, slug)
    closing.retry(game, number, reader(request))
    return reviewed(game, number)


@Operation("POST", TurnSerializer)
def reopen(request: Request, slug: str, number: int) -> Json:
    """GM: open a closed turn again, with its orders and its dice."""
    game = refereed_game(request, slug)
    undoing.reopen(game, turn_of(game, number).number, reader(request))
    return reviewed(game, number)


@Operation("PATCH", TurnSerializer, ProseSerializer)
def write_prose(request: Request, slug: str, number: int, body: Json) -> Json:
    """GM: put your own words into a draft's reports.

    Only the texts that you send change, and an empty one is removed.
    """
    with locked(refereed_game(request, slug).pk) as game:
        turn = turn_of(game, number)
        draft = turn.draft()
        if draft is None:
            raise Conflict("not_in_review", _("That turn has no draft yet."))
        keys = {str(each["seat"]): prose_keys(each["seat"]) for each in draft.standings}
        prose = turn.prose | ({"all": body["news"]} if "news" in body else {})
        for part in ("note", "answer"):
            for seat, text in body.get(f"{part}s", {}).items():
                if seat not in keys:
                    raise Invalid(error("unknown_field", dotted(f"{part}s", seat), fields.no_such_key()))
                prose[keys[seat][part]] = text
        save_prose(game, number, prose, reader(request))
    return reviewed(game, number)


@Operation("POST", TurnSerializer, PublishingSerializer)
def publish(request: Request, slug: str, number: int, body: Json) -> Json:
    """GM: publish a draft, which opens the next turn."""
    game = refereed_game(request, slug)
    number = turn_of(game, number).number
    publishing.publish(game, number, body["draft"], reader(request), body["despite_leaks"])
    return reviewed(game, number)


@Operation("POST", TurnSerializer, TakingBackSerializer)
def take_back(request: Request, slug: str, number: int, body: Json) -> Json:
    """GM: take the last published turn back, into review."""
    game = refereed_game(request, slug)
    undoing.take_back(game, turn_of(game, number).number, body["published_at"].isoformat(), reader(request))
    return reviewed(game, number)
