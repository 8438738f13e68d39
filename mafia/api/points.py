"""The outcome of a finished game, and a GM's rating."""

from typing import Any

from django.http import Http404
from rest_framework import serializers
from rest_framework.request import Request

from gm.api import fields
from gm.api.fields import Body, Reply
from gm.api.routing import Operation
from gm.contract.limits import LARGEST
from gm.contract.rules import Json
from gm.games.permissions import ANY_MODE, reader, refereed_game
from gm.games.replay import Replay
from gm.models import Game
from mafia.rules.roles import LINE_UPS
from mafia.web.club.club import Club
from mafia.web.club.ranking import Rank
from mafia.web.results import best
from mafia.web.results.finished import FinishedGame


class FateSerializer(Reply):
    seat = serializers.IntegerField()
    name = serializers.CharField(source="player.name")
    role = serializers.CharField(source="player.dealt", help_text="As it was dealt.")
    fouls = serializers.IntegerField(source="player.fouls")
    disqualified = serializers.BooleanField(source="player.disqualified")
    won = serializers.BooleanField()
    points = serializers.FloatField(source="score.total", allow_null=True, help_text="In sport Mafia.")


class ProtocolSerializer(Reply):
    winner = serializers.CharField()
    best_player = serializers.IntegerField(allow_null=True)
    seats = FateSerializer(many=True)


class BestPlayerSerializer(Body):
    seat = fields.number(1, allow_null=True, help_text="Null for nobody.")


class Period(serializers.Serializer[Any]):
    since = serializers.DateField(required=False)
    until = serializers.DateField(required=False)
    least = fields.number(1, LARGEST, required=False, help_text="Leaves out players with fewer games.")


class RankSerializer(Reply):
    place = serializers.IntegerField()
    player = serializers.CharField()
    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    points = serializers.FloatField()
    average = serializers.FloatField()
    best_moves = serializers.IntegerField()
    best_player = serializers.IntegerField()
    extra = serializers.FloatField(help_text="Extra points less penalties. They are part of `points`.")


@Operation("GET", ProtocolSerializer)
def protocol(request: Request, slug: str) -> Json:
    """Mafia, GM: read the roles and points of a game that is over."""
    return _outcome(_over(request, slug))


@Operation("PUT", ProtocolSerializer, BestPlayerSerializer)
def name_best_player(request: Request, slug: str, body: Json) -> Json:
    """Sport Mafia, GM: name the best player."""
    game = _over(request, slug)
    best.name(game, body["seat"], reader(request))
    return _outcome(game)


@Operation("GET", RankSerializer, query=Period, paged=True)
def rating(request: Request, query: Json) -> list[Rank]:
    """Sport Mafia: list the rating across the games that you run."""
    return [rank for rank in Club(reader(request)).ranks(**query) if rank.place]


def _over(request: Request, slug: str) -> Game:
    game = refereed_game(request, slug, ANY_MODE)
    if game.kind_key not in LINE_UPS or not game.over:
        raise Http404
    return game


def _outcome(game: Game) -> Json:
    finished = FinishedGame(Replay(game))
    state = finished.state
    return {"winner": state.winner, "best_player": finished.best_player, "seats": finished.fates(state)}
