"""What a faction works out and writes down for itself."""

from typing import Any, get_args

from django.http import Http404
from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError
from rest_framework import serializers
from rest_framework.request import Request

from factions import KEY, notes
from factions.advice.dossier import GRADES, File
from factions.advice.ledger import Entry, ledger
from factions.advice.risks import Against
from factions.advice.search import DRAWERS, SHOWS, Query
from factions.advice.tips import TOPICS, Tip
from factions.limits import MAX_LABEL
from factions.models import Note
from factions.rules.plan import AnyOrder
from factions.tipping import send_tip
from factions.web.player.desk import Desk
from factions.web.player.forms.dossier import HearsayForm
from factions.web.player.forms.tips import TipForm
from gm.api import fields
from gm.api.errors import Invalid, dotted, error, of_form
from gm.api.fields import Body, Reply
from gm.api.lookups import AsSeat, seat_asked
from gm.api.parsers import form_key
from gm.api.routing import Operation
from gm.contract.limits import MAX_TYPED
from gm.contract.matching import find, tidy
from gm.contract.rules import Json
from gm.games.permissions import reader, require
from gm.models import Turn

_ORDER: TypeAdapter[AnyOrder] = TypeAdapter(AnyOrder)


def _typed(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=MAX_TYPED, allow_blank=True, default="", **options)


class Search(AsSeat):
    text = _typed()
    show = serializers.ChoiceField(list(SHOWS), required=False)
    grade = serializers.ChoiceField(GRADES, required=False)
    faction = _typed()


class ClaimSerializer(Reply):
    what = serializers.CharField()
    about = serializers.CharField()
    value = serializers.CharField()
    grade = serializers.ChoiceField(GRADES)
    turn = serializers.IntegerField(help_text="When it was last heard.")


class FileSerializer(Reply):
    drawer = serializers.ChoiceField(DRAWERS)
    title = serializers.CharField()
    note = serializers.CharField()
    claims = ClaimSerializer(many=True)


class NoteSerializer(Body):
    about = _typed(help_text='The title of a file, or "" for the game in general.')
    text = fields.prose(allow_blank=True, help_text="An empty one removes the note.")


class LabelsSerializer(Body):
    labels = serializers.DictField(
        child=serializers.CharField(max_length=MAX_LABEL, allow_blank=True),
        help_text="By the codes of your own characters. An empty one is removed.",
    )


class HearsaySerializer(Body):
    code = _typed()
    name = _typed()
    victim = _typed()
    sponsor = _typed()
    faction = _typed()
    told_by = _typed()


class Heard(AsSeat):
    what = serializers.CharField(max_length=MAX_TYPED)
    about = _typed()
    value = _typed()


class TipSerializer(Body):
    to_faction = serializers.CharField(max_length=MAX_TYPED)
    what = serializers.ChoiceField(list(TOPICS))
    about = serializers.CharField(max_length=MAX_TYPED)
    value = _typed(help_text="As in a claim of the dossier. Some topics have none.")


class EntrySerializer(Reply):
    turn = serializers.IntegerField()
    cause = serializers.CharField(help_text="Not stable.")
    coins = serializers.IntegerField()
    balance = serializers.IntegerField()


class WonderingSerializer(Body):
    order = fields.JsonObject(help_text="As in `orders/`.")


class RiskSerializer(Reply):
    against = serializers.ChoiceField(get_args(Against))
    defenders = serializers.ListField(child=serializers.CharField(), help_text="The classes supposed.")
    defence_dice = serializers.IntegerField()
    win = serializers.FloatField(help_text="In a rescue, the chance that the captive goes free.")
    falls = serializers.FloatField(help_text="The chance that the target is killed or taken.")
    prisoner = serializers.FloatField(help_text="The chance to keep a prisoner.")
    losses = serializers.FloatField(help_text="How many attackers fall, on average.")
    any_loss = serializers.FloatField(help_text="The chance that any does.")


class CaseSerializer(Reply):
    dice = serializers.IntegerField()
    figures = serializers.DictField(child=serializers.FloatField(), help_text="Chances, and mean gains.")
    if_faction = serializers.CharField(help_text="It holds only if the target is of this faction.")
    if_notebook = serializers.BooleanField(help_text="It holds only if a notebook is passed in time.")
    risks = RiskSerializer(many=True, help_text="Of an attack, from the easiest fight to the hardest.")


class OddsSerializer(Reply):
    odds = CaseSerializer(many=True, help_text="None for an order without dice.")


@Operation("GET", FileSerializer, query=Search, paged=True)
def files(request: Request, slug: str, query: Json) -> list[File]:
    """Death Note: search your leads, encounters and hearsay, merged into files."""
    desk = _desk(request, slug, query)
    found = Query(**{name: text for name, text in query.items() if name != "seat"}).run(desk.dossier)
    return [file for files in found.values() for file in files]


@Operation("GET", NoteSerializer, query=AsSeat, paged=True)
def my_notes(request: Request, slug: str, query: Json) -> list[Json]:
    """Death Note: list your notes, which no GM sees."""
    written = _own_desk(request, slug, query).titled_notes
    return [{"about": about, "text": text} for about, text in written.items()]


@Operation("PUT", None, NoteSerializer, AsSeat)
def write_note(request: Request, slug: str, body: Json, query: Json) -> None:
    """Death Note: write or replace a note."""
    notes.write(_own_desk(request, slug, query).seat, Note.Kind.NOTE, {tidy(body["about"]): body["text"]})


@Operation("GET", LabelsSerializer, query=AsSeat)
def labels(request: Request, slug: str, query: Json) -> Json:
    """Death Note: read your own words for your characters."""
    desk = _own_desk(request, slug, query)
    return {"labels": {each.code: label for each in desk.view.roster if (label := desk.label(each.code))}}


@Operation("PATCH", None, LabelsSerializer, AsSeat)
def write_labels(request: Request, slug: str, body: Json, query: Json) -> None:
    """Death Note: change some of them."""
    desk, changed = _own_desk(request, slug, query), {}
    for typed, label in body.get("labels", {}).items():
        code = find(typed, (member.code for member in desk.view.roster))
        if code is None:
            raise Invalid(error("unknown_field", dotted("labels", typed), fields.no_such_key()))
        changed[code] = tidy(label)
    desk.relabel(changed)


@Operation("POST", None, HearsaySerializer, AsSeat)
def hear(request: Request, slug: str, body: Json, query: Json) -> None:
    """Death Note: file what another player told you.

    Give what you know of a character, of his victim or of a sponsor.
    """
    desk = _own_desk(request, slug, query)
    form = HearsayForm(body | {"source": body["told_by"]}, desk.view)
    if not form.is_valid():
        raise of_form(form, str)
    notes.hear(desk.seat, form.claims(), form.cleaned_data["source"])


@Operation("DELETE", query=Heard)
def forget(request: Request, slug: str, query: Json) -> None:
    """Death Note: remove the hearsay behind a claim of the dossier."""
    claim = notes.claim_key(query["what"], query["about"], query["value"])
    desk = _speaking_desk(request, slug, query)
    notes.forget(desk.seat, claim, received_only=desk.viewing)


@Operation("POST", None, TipSerializer, AsSeat, keyed=True)
def send_lead(request: Request, slug: str, body: Json, query: Json) -> None:
    """Death Note: send another faction a lead, true or not.

    It goes into their dossier as hearsay with your faction's name, and into your thread with them.
    """
    desk, key = _speaking_desk(request, slug, query), form_key(request)
    form = TipForm(body | {"form_key": key}, desk.view, Tip(body["what"], ""))
    if not form.is_valid():
        raise of_form(form, str)
    if body["value"] and "value" not in form.fields:
        raise Invalid(error("invalid", "value", _("A lead of this kind has no value.")))
    send_tip(desk.seat, reader(request), form.cleaned_data["to_faction"], form.tip(), key)


@Operation("GET", EntrySerializer, query=AsSeat, paged=True)
def coins(request: Request, slug: str, query: Json) -> list[Entry]:
    """Death Note: list where your coins came from and went."""
    desk = _desk(request, slug, query)
    return ledger(desk.reports, desk.view.name)


@Operation("POST", OddsSerializer, WonderingSerializer, AsSeat)
def odds(request: Request, slug: str, body: Json, query: Json) -> Json:
    """Death Note: work out an order's odds, as far as you can know them.

    Nothing is saved.
    """
    desk = _desk(request, slug, query)
    try:
        order = _ORDER.validate_python(body["order"]).model_dump(mode="json")
    except ValidationError as faults:
        errors = (
            error("malformed", dotted("order", *each["loc"][1:]), each["msg"]) for each in faults.errors()
        )
        raise Invalid(*errors) from None
    free = [member.code for member in desk.view.free]
    order["by"] = [find(typed, free) for typed in order["by"]]
    if None in order["by"]:
        raise Invalid(error("not_ours", "order.by", _("Name only free characters of your own.")))
    return {"odds": desk.exact_odds(order)}


def _desk(request: Request, slug: str, query: Json) -> Desk:
    seat = seat_asked(request, slug, query)
    if seat.game.kind_key != KEY or not seat.game.turns_published:
        raise Http404
    return Desk(request, seat, Turn.current(seat.game))


def _speaking_desk(request: Request, slug: str, query: Json) -> Desk:
    desk = _desk(request, slug, query)
    require(desk.may_speak)
    return desk


def _own_desk(request: Request, slug: str, query: Json) -> Desk:
    desk = _desk(request, slug, query)
    if desk.viewing:
        raise Http404
    return desk
