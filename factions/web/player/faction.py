"""Founding a faction, its sheet and its ledger."""

from itertools import islice

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from factions import KEY, store
from factions.advice.ledger import ledger
from factions.advice.needs import Need, guards, needs
from factions.advice.plans import after_deals, guards_of_captive
from factions.rules.classes import in_order
from factions.text.founding import read_founding
from factions.web.orders.catalogue import offered
from factions.web.player.desk import Desk
from factions.web.player.forms.founding import FoundingForm, quick_start
from factions.web.player.saving import save_form
from factions.wording import terms
from factions.wording.advice import word_entry
from gm.contract.rules import Json
from gm.games.descriptions import describe
from gm.games.permissions import reader
from gm.games.seat_status import places
from gm.web import pasting
from gm.web.forms.fields import posted
from gm.web.views.practice import to_report

SHOWN_NEEDS = 4
#: Earlier names are folded away.
SHOWN_NAMES = 5
#: A larger roster is folded by class.
MOST_CARDS = 15


def sheet(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    desk = Desk.open(request, slug, seat)
    seats = places(desk.seat.game, desk.turn)
    if desk.turn.number == 0:
        if desk.may_send and (desk.saved is None or not desk.seat.game.mode.has_gm):
            return redirect(desk.address("found"))
        if not desk.seat.game.mode.has_gm:
            return redirect("practice", slug)
        return desk.render("lobby", {"places": seats})
    view, orders = desk.view, desk.plan["orders"]
    kind_of = {faction.name: faction.kind for faction in view.factions}
    found = needs(view, desk.lazy_dossier, orders, desk.trails) if desk.may_send else ()
    context = {
        "view": view,
        "needs": [_need(desk, need) for need in islice(found, SHOWN_NEEDS)],
        "places": seats,
        "factions": [(place, kind_of.get(place.seat.title)) for place in seats],
        "captives": [(each, guards_of_captive(each.code, orders)) for each in view.captives],
        "still_held": after_deals(view, orders).captives,
        "income": len(view.sponsors) * view.settings.sponsor_income,
    }
    return desk.render("sheet", context | _people(desk) | _notebook(desk))


def _need(desk: Desk, need: Need) -> Json:
    do, query = {
        "unguarded": ("guard", {"captives": ""}),
        "name": ("write", {"target": need.name}),
        "held": ("attack", {"target": need.code}),
        "carrier": ("guard", {"target": need.code}),
    }[need.cause]
    held = {each.code: each.faction for each in desk.view.captives}
    known = held.get(need.code) or desk.dossier.suspect(need.code).confirmed("faction")
    return need._asdict() | {
        "link": reverse(f"{KEY}:order", args=[desk.seat.game.slug, desk.seat.number, do], query=query),
        "side": desk.view.name if need.cause in ("held", "carrier") else known,
        "frame": "captive" if need.cause == "held" or need.code in held else "",
    }


def _people(desk: Desk) -> Json:
    view = desk.view
    groups = [
        {
            "class": class_,
            "stats": view.settings.classes[class_],
            "members": [member for member in view.free if member.class_ == class_],
        }
        for class_ in in_order({member.class_ for member in view.free})
    ]
    return {
        "class_groups": groups,
        "skills": terms.SKILLS,
        "compact": len(view.free) > MOST_CARDS,
        "idle": {member.code for member in desk.idle} if desk.may_send else (),
        "captive": [member for member in view.roster if member.status == "captive"],
        "dead": [member for member in view.roster if member.status == "dead"],
    }


def _notebook(desk: Desk) -> Json:
    view, orders = desk.view, desk.plan["orders"]
    written = desk.writings
    ordered = [order["name"] for order in orders if order["do"] == "write"]
    return {
        "earlier": written[:-SHOWN_NAMES],
        "written": written[-SHOWN_NAMES:],
        "to_write": ordered if not desk.seat.game.over else [],
        "may_write": desk.may_send and "write" in offered(view, desk.plan),
        "notebooks": [
            (each, guards(each.carrier, orders) if each.carrier else []) for each in view.notebooks
        ],
    }


def coins(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    desk = Desk.in_play(request, slug, seat)
    entries = reversed(ledger(desk.reports, desk.view.name))
    return desk.render("ledger", {"entries": [(entry, word_entry(entry)) for entry in entries]})


def found(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    desk = Desk.open(request, slug, seat)
    game = desk.seat.game
    setting_up = desk.may_send and desk.turn.number == 0
    if request.method != "POST" and not setting_up:
        return redirect(desk.seat)
    initial = desk.saved.content if desk.saved and setting_up else {}
    initial = initial | {"description": desk.seat.description}
    pasted = pasting.pasted_for(request, desk.seat)
    settings = store.opening(game).settings
    if told := pasted and read_founding(pasted.text, settings.classes):
        initial = initial | {key: value for key, value in told.content.items() if value}
    form = FoundingForm(posted(request), settings, initial)
    if quick := quick_start(form) if setting_up and "quick" in request.POST else None:
        form = FoundingForm(None, settings, quick.initial)
    elif form.is_valid() and save_form(
        desk, form, form.content(), ready=True, message=pasted.message if pasted else ""
    ):
        describe(desk.seat, form.cleaned_data["description"], reader(request))
        return _founded(desk, form.cleaned_data["name"])
    stamp = desk.posted.cleaned_data if quick else desk.stamp_for(form)
    context = {"form": form, "stamp": stamp, "can_save": setting_up, "told": told, "quick": quick}
    return desk.render("found", context | {"places": places(game, desk.turn)})


def _founded(desk: Desk, name: str) -> HttpResponse:
    request, seat = desk.request, desk.seat
    onward = pasting.after_saving(request, seat, seat.get_absolute_url())
    if not seat.game.mode.has_gm:
        return to_report(seat, 0)
    if seat.through_gm:
        messages.success(request, _("%(faction)s is founded.") % {"faction": name})
        return onward
    messages.success(request, _("Your faction is founded. You can change it until the GM starts the game."))
    return redirect(seat)
