"""The turn or the seat that a request's address and query name."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request

from gm.api.fields import number
from gm.contract.rules import Json
from gm.games.permissions import own_seat, readable_seat
from gm.models import Game, Seat, Turn


class AsSeat(serializers.Serializer[Any]):
    seat = number(1, required=False, help_text="For a GM: the seat to look at or to act for.")


def turn_of(game: Game, number: int) -> Turn:
    return get_object_or_404(game.turns, number=number)


def seat_asked(request: Request, slug: str, query: Json) -> Seat:
    """The caller's own seat, or with `seat` any that he may read."""
    return readable_seat(request, slug, query["seat"]) if "seat" in query else own_seat(request, slug)
