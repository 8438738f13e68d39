"""A live table, at which the GM enters everything."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import get_language
from rest_framework import serializers
from rest_framework.request import Request

from gm.api import fields, settings
from gm.api.errors import Invalid, dotted, error, worded
from gm.api.fields import Body, Reply
from gm.api.games import NamedGameSerializer
from gm.api.parsers import form_key
from gm.api.playing import CurrentTurnSerializer
from gm.api.routing import Operation
from gm.contract.limits import MAX_SEATS, MAX_TITLE
from gm.contract.rules import Json
from gm.games import live
from gm.games.permissions import live_game, reader
from gm.models import Game, Turn
from gm.registry import KINDS, kind_of
from gm.turns.locking import locked
from mafia.rules import dealing
from mafia.rules.roles import LINE_UPS


class NewTableSerializer(Body):
    kind = serializers.ChoiceField(list(LINE_UPS))
    title = serializers.CharField(max_length=MAX_TITLE)
    names = serializers.ListField(
        child=serializers.CharField(), max_length=MAX_SEATS, help_text="In seat order."
    )
    settings = fields.JsonObject(required=False, help_text="Any part of them. Speeches are always in turn.")


class ActorSerializer(Reply):
    seat = serializers.IntegerField()
    options = serializers.DictField(help_text="What can be entered for it, as in a player's view.")
    entered = serializers.DictField(allow_null=True)


class TableSerializer(Reply):
    game = NamedGameSerializer()
    mark = serializers.CharField(help_text="Where the game stands. Send it with the next call.")
    turn = CurrentTurnSerializer()
    actors = ActorSerializer(many=True)
    log = fields.events(help_text="All that the last phase brought, with the answers to give.")


class MarkedSerializer(Body):
    mark = serializers.RegexField(r"^[0-9]{1,9}\.[0-9]{1,9}\.[0-9]{1,9}$")

    def validate_mark(self, mark: str) -> live.Mark:
        return live.Mark(*map(int, mark.split(".")))


class TapSerializer(MarkedSerializer):
    sent = serializers.DictField(
        child=fields.JsonObject(),
        required=False,
        help_text="By a seat's number, all that it does in this phase.",
    )


class TableRulingSerializer(MarkedSerializer):
    content = fields.RulingContent()
    reason = fields.reason()


@Operation("POST", TableSerializer, NewTableSerializer, heavy=True, keyed=True)
def create_table(request: Request, body: Json) -> Json:
    """Mafia: seat players without accounts at a live table.

    Then `go-on/` has the site deal, or the ruling `deal` enters real cards.
    """
    kind, seated = KINDS[body["kind"]], list[Json]()
    rules = settings.changed(kind, {}, body.get("settings", {}) | {"speeches": "in_turn"}, begun=False)
    for place, name in enumerate(body["names"]):
        with worded(kind, "names", place):
            seated.append(dealing.accept_name({"name": name}, seated))
    game = Game(gm=reader(request), kind_key=kind.key, title=body["title"], settings=rules)
    game.language, game.form_key = get_language(), form_key(request)
    with worded(kind, "names"):
        return _standing(live.create(game, seated))


@Operation("GET", TableSerializer)
def table(request: Request, slug: str) -> Json:
    """Mafia: read who acts at the table now."""
    return _standing(live_game(request, slug))


@Operation("POST", TableSerializer, TapSerializer)
def enter(request: Request, slug: str, body: Json) -> Json:
    """Mafia: enter what some seats do, and stay in the phase."""
    game = live_game(request, slug)
    with _seat_named(game):
        live.enter(game, body["mark"], _tap(game, body), reader(request))
    return _standing(game)


@Operation("POST", TableSerializer, TapSerializer)
def go_on(request: Request, slug: str, body: Json) -> Json:
    """Mafia: enter any more, and play the phase."""
    game = live_game(request, slug)
    with _seat_named(game):
        live.go_on(game, body["mark"], reader(request), _tap(game, body))
    return _standing(game)


@Operation("POST", TableSerializer, TableRulingSerializer)
def rule_at_table(request: Request, slug: str, body: Json) -> Json:
    """Mafia: deal real cards, give or take off a foul, disqualify, or call a draw."""
    game = live_game(request, slug)
    # For the turn that he saw, so that a repeated deal is known for one.
    seen = game.turns.filter(number=body["mark"].turn).first()
    if seen is None:
        raise live.stale()
    with worded(kind_of(game), "content"):
        content, _replaces = kind_of(game).api.ruling(body["content"], seen)
        live.rule(game, body["mark"], content, body["reason"], reader(request))
    return _standing(game)


@Operation("POST", TableSerializer, MarkedSerializer)
def step_back(request: Request, slug: str, body: Json) -> Json:
    """Mafia: undo the last entry, or else whatever ended the last phase."""
    game = live_game(request, slug)
    live.step_back(game, body["mark"], reader(request))
    return _standing(game)


def _tap(game: Game, body: Json) -> live.Tap:
    sent, seats = body.get("sent", {}), {str(seat.number) for seat in game.seats.all()}
    if unknown := sorted(sent.keys() - seats):
        raise Invalid(error("unknown_field", dotted("sent", unknown[0]), fields.no_such_key()))
    return {int(seat): content for seat, content in sent.items()}


@contextmanager
def _seat_named(game: Game) -> Iterator[None]:
    try:
        yield
    except live.TapRefused as refused:
        with worded(kind_of(game), "sent", refused.seat):
            raise


def _standing(game: Game) -> Json:
    # Locked, so that the reply and its mark are of one moment.
    with locked(game.pk) as game:
        turn, state = Turn.current(game), kind_of(game).storage.load(game)
        sent = {seat: each.content for seat, each in turn.latest_submissions().items()}
        last = game.turns.filter(number=game.turns_published - 1).first()
        return {
            "game": game,
            "mark": ".".join(map(str, live.mark(game))),
            "turn": turn,
            "actors": [
                {
                    "seat": seat,
                    "options": kind_of(game).rules.view(state, seat)["options"],
                    "entered": sent.get(seat),
                }
                for seat in (() if game.over else turn.phase.actors)
            ],
            "log": last.drafts.latest("number").log if last else [],
        }
