"""Who may ask what through the API. As on the pages, anybody else gets a 404."""

from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request

from gm.api.fields import number
from gm.contract.rules import Json
from gm.games.permissions import member, own_seat, reader
from gm.models import Game, Seat, Turn


class AsSeat(serializers.Serializer[Any]):
    seat = number(1, required=False, help_text="For a GM: the seat to look at or to act for.")


def refereed(request: Request, slug: str) -> Game:
    return get_object_or_404(Game.objects.run_by(reader(request)), slug=slug)


def by_post(request: Request, slug: str) -> Game:
    """One that he runs. What is played at a live table has routes of its own."""
    game = refereed(request, slug)
    if game.live:
        raise Http404
    return game


def at_a_table(request: Request, slug: str) -> Game:
    game = refereed(request, slug)
    if not game.live:
        raise Http404
    return game


def turn_of(game: Game, number: int) -> Turn:
    return get_object_or_404(game.turns, number=number)


def finalised(request: Request, slug: str) -> Game:
    game, _seat = member(request, slug)
    if game.status != Game.Status.FINALISED:
        raise Http404
    return game


def seat_asked(request: Request, slug: str, query: Json) -> Seat:
    """His own, or with `seat` any in a game that he runs."""
    if "seat" not in query:
        return own_seat(request, slug)
    game, own = member(request, slug)
    if game.live or (own and own.number != query["seat"]):
        raise Http404
    return get_object_or_404(game.seats, number=query["seat"])
