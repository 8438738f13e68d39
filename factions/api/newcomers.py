"""Factions that join a running game."""

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from factions import KEY, joining
from gm.api.errors import worded
from gm.api.fields import Body, Reply
from gm.api.routing import Operation
from gm.contract.limits import MAX_NAME, MAX_REASON
from gm.contract.rules import Json
from gm.games.modes import BY_POST
from gm.games.newcomers import Player
from gm.games.permissions import reader, refereed_game, require
from gm.models import Seat
from gm.registry import kind_of
from gm.turns.locking import BadArgument


class NewcomerSerializer(Reply):
    seat = serializers.IntegerField(source="number", help_text="It exists once the turn is published.")
    title = serializers.CharField()


class OwnFactionSerializer(Body):
    founding = serializers.DictField(help_text="As a seat sends it in turn 0.")


class NewFactionSerializer(OwnFactionSerializer):
    reason = serializers.CharField(max_length=MAX_REASON)
    player = serializers.CharField(
        max_length=MAX_NAME, default="", help_text="The nickname of one who writes to you."
    )
    bot = serializers.BooleanField(default=False)


@Operation("POST", NewcomerSerializer, NewFactionSerializer)
def add_faction(request: Request, slug: str, body: Json) -> Seat:
    """GM: rule that a faction joins when the turn in play is published.

    With neither `player` nor `bot`, its seat then has an invitation.
    """
    game, player = refereed_game(request, slug, [BY_POST]), Player(nickname=body["player"], bot=body["bot"])
    require(game.kind_key == KEY)
    if player.nickname and player.bot:
        raise BadArgument("invalid", "bot", _("A seat has either a player or a bot."))
    with worded(kind_of(game), "founding"):
        return joining.add_faction(game, body["founding"], player, body["reason"], reader(request))


@Operation("POST", NewcomerSerializer, OwnFactionSerializer)
def found_own_faction(request: Request, slug: str, body: Json) -> Seat:
    """Found your faction, once a GM has accepted you into a running game with one of your own."""
    own = get_object_or_404(reader(request).applications, game__slug=slug, game__kind_key=KEY)
    with worded(kind_of(own.game), "founding"):
        return joining.found_own(own.game, own.user, body["founding"])
