"""A GM's own lists of codes and real names."""

from rest_framework import serializers
from rest_framework.request import Request

from factions import KEY
from factions.limits import MAX_OWN_LIST
from factions.own_lists import changing
from factions.rules.own_lists import Stock
from factions.rules.world import SORTS
from factions.wording.own_lists import warnings
from gm.api.fields import Body, Reply
from gm.api.routing import Operation
from gm.contract.rules import Json
from gm.games.permissions import reader, refereed_game, require
from gm.models import Game


def _entries() -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), max_length=MAX_OWN_LIST, default=list)


class OwnListSerializer(Reply):
    listed = serializers.ListField(child=serializers.CharField())
    left = serializers.ListField(child=serializers.CharField(), help_text="Those that can still be dealt.")
    warnings = serializers.SerializerMethodField(help_text="Of `out`, `low`, `guessable` and `numbered`.")

    def get_warnings(self, stock: Stock) -> list[str]:
        return [code for code, _text in warnings(stock)]


class OwnListsSerializer(Reply):
    codes = OwnListSerializer()
    names = OwnListSerializer()


class ChangedListsSerializer(OwnListsSerializer):
    omitted = serializers.DictField(
        child=serializers.ListField(child=serializers.CharField()),
        help_text="What was left out, under `repeat`, `in_use`, `look_alike`, `unfit` or `unlisted`.",
    )


class ListChangesSerializer(Body):
    add_codes = _entries()
    add_names = _entries()
    strike_codes = _entries()
    strike_names = _entries()


def _game(request: Request, slug: str) -> Game:
    game = refereed_game(request, slug)
    require(game.kind_key == KEY)
    return game


def _lists(game: Game) -> Json:
    return {f"{stock.sort}s": stock for stock in changing.stocks(game)}


@Operation("GET", OwnListsSerializer)
def own_lists(request: Request, slug: str) -> Json:
    """GM: read your own lists, from which true people and lies are dealt alike."""
    return _lists(_game(request, slug))


@Operation("PATCH", ChangedListsSerializer, ListChangesSerializer, heavy=True)
def change_own_lists(request: Request, slug: str, body: Json) -> Json:
    """GM: add entries or strike them off. No turn that has closed is changed."""
    game = _game(request, slug)
    add, strike = ([(s, text) for s in SORTS for text in body[f"{do}_{s}s"]] for do in ("add", "strike"))
    omitted = changing.change(game, reader(request), add, strike).omitted
    return _lists(game) | {"omitted": omitted}
