"""The GM's rulings, the ending among them."""

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request

from gm.api import fields
from gm.api.errors import worded
from gm.api.fields import Body
from gm.api.lookups import turn_of
from gm.api.routing import Operation
from gm.api.turns import TurnSerializer, reviewed
from gm.contract.rules import Json
from gm.games.permissions import reader, refereed_game
from gm.registry import kind_of
from gm.turns import rulings


class RulingSerializer(Body):
    draft = fields.number(
        1,
        required=False,
        help_text="The one that you have read. In Mafia, leave it out to rule on an open turn.",
    )
    content = fields.RulingContent()
    reason = fields.reason()


class EndingSerializer(Body):
    winners = serializers.ListField(child=fields.number(1), help_text="Seats; none for a draw.")
    reason = fields.reason()


@Operation("POST", TurnSerializer, RulingSerializer)
def rule(request: Request, slug: str, number: int, body: Json) -> Json:
    """GM: make a ruling, which gives a new draft from the same orders and dice.

    One that cannot be carried out is refused. Repeating it does nothing.
    """
    game, gm = refereed_game(request, slug), reader(request)
    turn = turn_of(game, number)
    with worded(kind_of(game), "content"):
        content, replaces = kind_of(game).api.ruling(body["content"], turn)
        if "draft" in body:
            rulings.add(
                get_object_or_404(turn.drafts, number=body["draft"]), content, body["reason"], gm, replaces
            )
        else:
            rulings.interrupt(game, number, content, body["reason"], gm)
    return reviewed(game, number)


@Operation("DELETE", TurnSerializer)
def remove_ruling(request: Request, slug: str, number: int, draft: int, place: int) -> Json:
    """GM: remove a ruling, by its place from 0 among those of the draft that you have read."""
    game = refereed_game(request, slug)
    seen = get_object_or_404(turn_of(game, number).drafts, number=draft)
    rulings.remove(seen, place, reader(request))
    return reviewed(game, number)


@Operation("PUT", TurnSerializer, EndingSerializer)
def end(request: Request, slug: str, number: int, body: Json) -> Json:
    """GM: rule that this turn is the last.

    It closes, its saved orders still run, and it is reviewed like any other. In Mafia it is a draw.
    """
    game = refereed_game(request, slug)
    rulings.end(game, turn_of(game, number).number, body["winners"], body["reason"], reader(request))
    return reviewed(game, number)


@Operation("DELETE", TurnSerializer)
def play_on(request: Request, slug: str, number: int) -> Json:
    """GM: withdraw an ending that is not yet published."""
    game = refereed_game(request, slug)
    rulings.withdraw_ending(game, number, reader(request))
    return reviewed(game, number)
