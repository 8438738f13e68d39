"""Who plays a seat and who runs the game, once it is under way."""

import re

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from gm.games import co_gms, leaving
from gm.games.modes import BY_POST
from gm.games.permissions import own_seat, reader, refereed_game, set_entering
from gm.games.through_gm import seat_all_through_gm, seat_through_gm
from gm.models import Seat
from gm.web.forms.fields import posted
from gm.web.forms.games import CoGMForm, ReplaceForm
from gm.web.views.buttons import button, showing_refusals
from gm.web.views.games import desk_context


@button
def enter_orders(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    game = refereed_game(request, slug)
    held = get_object_or_404(game.seats, number=seat, npc=False)
    if "start" not in request.POST:
        set_entering(request, None)
        return redirect(game)
    set_entering(request, held)
    return redirect(f"{game.kind_key}:orders", slug, seat) if game.turns_published else redirect(held)


@button
def through_gm(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    game = refereed_game(request, slug)
    with showing_refusals(request, game):
        held = get_object_or_404(game.seats, number=seat)
        seat_through_gm(held, reader(request), request.POST.get("player", ""))
    return redirect(game)


@button
def nicknames(request: HttpRequest, slug: str) -> HttpResponse:
    game, text = refereed_game(request, slug), request.POST.get("text", "")
    if not game.in_lobby:
        return redirect(game)
    with showing_refusals(request, game):
        seat_all_through_gm(game, reader(request), re.split(r"[\n,;]", text))
        return redirect("round", slug)
    return render(request, "gm/lobby.html", desk_context(game) | {"nicknames": text})


def replace(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    game = refereed_game(request, slug, [BY_POST])
    held = get_object_or_404(game.seats, number=seat, npc=False)
    if game.in_lobby:
        return redirect(game)
    form = ReplaceForm(posted(request), held, bool(leaving.pending(held)))
    if form.is_valid():
        with showing_refusals(request, game):
            drop = form.cleaned_data["orders"] == "drop"
            leaving.replace(held, form.cleaned_data["player"], drop, reader(request))
            messages.success(request, _("The seat is free. Send its link to the new player."))
        return redirect(game)
    return render(request, "gm/replace.html", {"game": game, "held": held, "form": form})


def resign(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    user = reader(request)
    # The second half of a double tap.
    left = {"game__slug": slug, "game__departures__user": user, "game__departures__seat": seat}
    if request.method == "POST" and Seat.objects.filter(**left, number=seat, user=None).exists():
        return redirect("home")
    own = own_seat(request, slug, seat)
    if not leaving.can_resign(own.game):
        return redirect(own)
    if request.method != "POST":
        return render(request, "player/resign.html", {"game": own.game, "seat": own})
    with showing_refusals(request, own.game):
        leaving.resign(own, user)
        messages.success(request, _("You have left the game, and its GM has been told."))
    return redirect("home")


@button
def co_gm(request: HttpRequest, slug: str) -> HttpResponse:
    game, user, form = refereed_game(request, slug), reader(request), CoGMForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    action, name = form.cleaned_data["action"], form.cleaned_data["name"]
    if action == "dismiss":
        co_gms.dismiss(game, name, user)
    else:
        with showing_refusals(request, game):
            (co_gms.invite if action == "invite" else co_gms.withdraw)(game, user)
    return redirect(game.get_absolute_url() + "#co-gms" if user.pk == game.gm_id else "home")
