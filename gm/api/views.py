from typing import Any

from django.http import Http404
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from gm.access import own_seat, reader
from gm.api.errors import error
from gm.contract import Json, Refused
from gm.limits import LARGEST
from gm.models import Submission
from gm.services.submitting import SALT_PATTERN, Sending, submit
from gm.table import Place, places


class SendingSerializer(serializers.Serializer[Any]):
    turn = serializers.IntegerField(min_value=0, max_value=LARGEST)
    revision = serializers.IntegerField(min_value=0)
    content = serializers.DictField()
    ready = serializers.BooleanField(default=False)
    salt = serializers.RegexField(SALT_PATTERN, default="")


@api_view(["GET"])
def view(request: Request, slug: str) -> Response:
    seat = own_seat(request, slug)
    game = seat.game
    turn = game.current_turn()
    return Response(
        {
            "game": {"title": game.title, "kind": game.kind_key, "status": game.status},
            "commitment": game.commitment,
            "seat": seat.number,
            "turn": {"number": turn.number, "open": turn.takes_orders, "deadline": turn.deadline},
            "seats": [_place(place) for place in places(game, turn)],
            "view": game.kind.rules.view(game.kind.load(game), seat.number),
        }
    )


@api_view(["GET", "PUT"])
def orders(request: Request, slug: str) -> Response:
    seat = own_seat(request, slug)
    if request.method != "PUT":
        turn = seat.game.current_turn()
        return Response(_receipt(turn.number, turn.submission_of(seat)))
    sent = SendingSerializer(data=request.data)
    sent.is_valid(raise_exception=True)
    sending = Sending(**sent.validated_data)
    try:
        saved = submit(seat, reader(request), sending)
        return Response(_receipt(saved.turn.number, saved))
    except Refused as refused:
        word = seat.game.kind.word_problem
        errors = [error(p.code, ".".join(map(str, ("content", *p.path))), word(p)) for p in refused.problems]
        return Response({"errors": errors}, status=400)


@api_view(["GET"])
def report(request: Request, slug: str, number: int) -> Response:
    found = own_seat(request, slug).reports.filter(turn__number=number).first()
    if found is None:
        raise Http404
    return Response({"turn": number, "events": found.events})


def _place(place: Place) -> Json:
    seat = place.seat
    standing = {"seat": seat.number, "title": seat.title, "npc": seat.npc, "out": seat.out, "won": seat.won}
    return standing | {"public": place.public, "sent": place.sent, "ready": place.ready}


def _receipt(turn: int, saved: Submission | None) -> Json:
    if saved is None:
        return {"turn": turn, "revision": 0, "content": None, "ready": False, "salt": None}
    return {
        "turn": turn,
        "revision": saved.revision,
        "content": saved.content,
        "ready": saved.ready,
        "salt": saved.salt,
    }
