"""Reading a message as orders."""

from django.http import Http404
from rest_framework import serializers
from rest_framework.request import Request

from factions import KEY, store
from factions.text.founding import read_founding
from factions.text.reading import Piece, Reading, read
from factions.web.player.desk import Desk
from factions.wording.reading import word_doubt
from gm.api.fields import Body, Reply
from gm.api.lookups import AsSeat, seat_asked
from gm.api.routing import Operation
from gm.contract.limits import MAX_MESSAGE
from gm.contract.rules import Json
from gm.models import Turn


class MessageTextSerializer(Body):
    text = serializers.CharField(max_length=MAX_MESSAGE, allow_blank=True)


class PieceSerializer(Reply):
    text = serializers.CharField()
    orders = serializers.ListField(child=serializers.DictField())
    question = serializers.CharField(help_text="Why it is unread, if it is.")
    mends = serializers.ListField(child=serializers.CharField(), help_text="What it could be changed to.")


class ReadingSerializer(Reply):
    orders = serializers.ListField(
        child=serializers.DictField(), help_text="Legal as a list. None in turn 0."
    )
    unread = serializers.ListField(
        child=serializers.CharField(), help_text="The pieces that need a question."
    )
    pieces = PieceSerializer(many=True, help_text="All of the message, greetings too. None in turn 0.")
    content = serializers.DictField(help_text="What to send to save it: a plan, or in turn 0 a founding.")


@Operation("POST", ReadingSerializer, MessageTextSerializer, AsSeat)
def read_orders(request: Request, slug: str, body: Json, query: Json) -> Json:
    """Death Note: read a message as orders, or before the start as a founding.

    Nothing is saved.
    """
    seat = seat_asked(request, slug, query)
    if seat.game.kind_key != KEY:
        raise Http404
    if not seat.game.turns_published:
        founding = read_founding(body["text"], store.opening(seat.game).settings.classes)
        return {"orders": [], "unread": founding.unread, "pieces": [], "content": founding.content}
    reading = read(body["text"], Desk(request, seat, Turn.current(seat.game)).names)
    return {
        "orders": reading.orders,
        "unread": list(map(reading.shown, reading.unread)),
        "pieces": [_piece(reading, piece) for piece in reading.pieces],
        "content": {"orders": reading.orders} | reading.settings,
    }


def _piece(reading: Reading, piece: Piece) -> Json:
    return {
        "text": reading.shown(piece),
        "orders": piece.orders,
        "question": word_doubt(reading, piece),
        "mends": list(reading.mends(piece).values()),
    }
