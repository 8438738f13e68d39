"""Founding a faction, and its sheet."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from factions import KEY
from factions.desk import Desk
from factions.forms.founding import FoundingForm
from factions.rules.game import DeathNote
from factions.rules.view import Belief
from factions.targets import next_orders, offered
from factions.views.saving import save_form, stamp_for
from factions.wording import orders
from factions.wording.leads import word_lead
from gm.contract import Json
from gm.table import places


def sheet(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    desk = Desk.open(request, slug, seat)
    table = places(desk.seat.game, desk.turn)
    if desk.turn.number == 0:
        if desk.saved is None:
            return redirect(f"{KEY}:found", slug, seat)
        return desk.render("lobby", {"places": table})
    view = desk.view
    kinds = offered(view, desk.plan["receiver"]) if desk.may_send else set()
    kind_of = {faction.name: faction.kind for faction in view.factions}
    context = {
        "view": view,
        "places": table,
        "factions": [(place, kind_of.get(place.seat.title)) for place in table],
        "leads": [_lead(lead, kinds) for lead in sorted(view.leads, key=lambda lead: -lead.turn)],
    }
    return desk.render("sheet", context)


def _lead(lead: Belief, kinds: set[str]) -> Json:
    links = [(do, orders.NAMES[do], target) for do, target in next_orders(lead) if do in kinds]
    return {
        "turn": lead.turn,
        "line": word_lead(lead.what, lead.about, lead.value, lead.confirmed),
        "next": links,
    }


def found(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    desk = Desk.open(request, slug, seat)
    game = desk.seat.game
    setting_up = desk.may_send and desk.turn.number == 0
    if request.method != "POST" and not setting_up:
        return redirect(desk.seat)
    form = FoundingForm(
        request.POST if request.method == "POST" else None,
        DeathNote().opening(game.settings, game.language).settings.classes,
        desk.saved.content if desk.saved and setting_up else None,
    )
    if form.is_valid() and save_form(desk, form, form.content(), ready=True):
        messages.success(
            request, _("Your faction is founded. You can change it until the GM starts the game.")
        )
        return redirect(desk.seat)
    context = {"form": form, "stamp": stamp_for(desk, form), "can_save": setting_up}
    return desk.render("found", context | {"places": places(game, desk.turn)})
