"""A game's amendments (13.3)."""

from django.http import Http404
from rest_framework import serializers
from rest_framework.request import Request

from factions import KEY, amending, store
from factions.rules.amendments import amendable
from factions.web.gm.amendments import AmendmentForm
from factions.wording.amendments import differences
from gm.api import fields
from gm.api.fields import Body, Reply
from gm.api.routing import Operation
from gm.api.settings import filled
from gm.contract.rules import Json
from gm.games.permissions import member, reader, refereed_game
from gm.models import Game
from gm.turns.locking import locked


class AmendmentSerializer(Reply):
    turn = serializers.IntegerField(help_text="The first turn that is played under it.")
    pending = serializers.BooleanField(help_text="Whether it can still be changed or withdrawn.")
    words = serializers.CharField()
    rules = serializers.DictField(help_text="The settings that it changes. The class table is given whole.")
    differences = serializers.ListField(child=serializers.CharField())


class AmendmentsSerializer(Reply):
    rules = serializers.DictField(help_text="The numbers and the class table of the current turn.")
    next_turn = serializers.IntegerField(help_text="The turn from which a new amendment would hold.")
    amendments = AmendmentSerializer(many=True)


class NewAmendmentSerializer(Body):
    rules = fields.JsonObject(default=dict, help_text="What differs from the rules before it.")
    words = fields.prose(default="", allow_blank=True)
    turn = fields.number(1, required=False, help_text="Refuse unless it would hold from this turn.")


def _ours(game: Game) -> Game:
    if game.kind_key != KEY:
        raise Http404
    return game


def _listed(game: Game) -> Json:
    coming = amending.next_to_open(game)
    made = [
        each.model_dump() | {"pending": each.turn == coming, "differences": differences(before, after)}
        for each, before, after in amending.history(game)
    ]
    rules = amendable(store.settings_at(game, game.turns_published))
    return {"rules": rules, "next_turn": coming, "amendments": made}


@Operation("GET", AmendmentsSerializer)
def amendments(request: Request, slug: str) -> Json:
    """Death Note: read the rules in force, and every amendment."""
    return _listed(_ours(member(request, slug)[0]))


@Operation("PUT", AmendmentsSerializer, NewAmendmentSerializer, heavy=True)
def amend(request: Request, slug: str, body: Json) -> Json:
    """Death Note, GM: amend the rules from the next turn to open.

    It takes the place of an amendment that is still pending.
    """
    with locked(_ours(refereed_game(request, slug)).pk) as game:
        turn = amending.next_to_open(game)
        before = store.settings_at(game, turn - 1)
        form = filled(lambda data: AmendmentForm(data, before), amendable(before), body["rules"], "rules")
        amending.amend(game, body.get("turn", turn), form.settings(), body["words"], reader(request))
    game.refresh_from_db()
    return _listed(game)


@Operation("DELETE")
def withdraw_amendment(request: Request, slug: str) -> None:
    """Death Note, GM: withdraw the amendment that is still pending, if there is one."""
    with locked(_ours(refereed_game(request, slug)).pk) as game:
        amending.withdraw(game, amending.next_to_open(game), reader(request))
