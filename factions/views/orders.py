"""Giving orders. Every change is saved at once, as a new revision of the whole list."""

import json

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from factions import KEY
from factions.desk import Desk
from factions.forms.orders import OrderForm, StandingForm
from factions.rules.plan import ORDERS
from factions.targets import offered
from factions.views.saving import save_form, stamp_for, word_side_effect
from factions.wording import orders as words
from gm import tokens
from gm.contract import Json, Refused
from gm.services.locking import Conflict

MENU = (
    (gettext_lazy("Money and people"), ("find_sponsors", "rob", "recruit")),
    (
        gettext_lazy("Investigations"),
        ("gather", "inquest", "find_name", "find_faction", "find_enemy_sponsors"),
    ),
    (gettext_lazy("Force"), ("attack", "guard", "neutralise", "execute")),
    (gettext_lazy("The notebook"), ("write", "pass", "hide", "retrieve", "destroy", "discard")),
)


def _open(request: HttpRequest, slug: str, seat: int) -> Desk:
    desk = Desk.open(request, slug, seat)
    if desk.turn.number == 0:
        raise Http404
    return desk


def _to_orders(desk: Desk) -> HttpResponse:
    return redirect(f"{KEY}:orders", desk.seat.game.slug, desk.seat.number)


def _fingerprint(order: Json) -> str:
    """Names an order by what it says, so that a stale link cannot edit the one that took its place."""
    return tokens.digest(json.dumps(order, sort_keys=True))[:16]


def orders(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    desk = _open(request, slug, seat)
    if request.method == "POST":
        _act(desk, request.POST.get("action", ""))
        return _to_orders(desk)
    kinds = offered(desk.view, desk.plan["receiver"])
    menu = [(title, [(do, words.NAMES[do]) for do in group if do in kinds]) for title, group in MENU]
    listed = enumerate(desk.plan["orders"])
    context = {
        "orders": [(words.word_order(order, place), _fingerprint(order)) for place, order in listed],
        "menu": [(title, entries) for title, entries in menu if entries],
        "unguarded": desk.unguarded,
        "stamp": desk.stamp,
    }
    return desk.render("orders", context)


def _act(desk: Desk, action: str) -> None:
    plan = desk.plan_seen()
    try:
        desk.send(plan | {"orders": _changed(plan["orders"], action)}, ready=action == "ready")
    except Conflict as conflict:
        messages.error(desk.request, str(conflict))
    except Refused as refused:
        for problem in refused.problems:
            messages.error(desk.request, word_side_effect(problem))


def _changed(listed: list[Json], action: str) -> list[Json]:
    match action.split(":"):
        case ["ready" | "unready"]:
            return listed
        case ["remove", number]:
            return [order for place, order in enumerate(listed, 1) if str(place) != number]
        case ["up", number]:
            moved = list(listed)
            for place in range(1, len(listed)):
                if str(place + 1) == number:
                    moved.insert(place - 1, moved.pop(place))
            return moved
    raise BadRequest


def order(request: HttpRequest, slug: str, seat: int, do: str) -> HttpResponse:
    """Adds an order or, with `?edit=`, replaces one."""
    desk = _open(request, slug, seat)
    if do not in ORDERS:
        raise Http404
    if request.method != "POST" and not desk.may_send:
        return _to_orders(desk)
    edited = request.GET.get("edit")
    current = desk.plan["orders"]
    place = _place(current, edited)
    suggested = {"name" if do == "write" else "target": request.GET.get("target", "")}
    initial = current[place] if place < len(current) else suggested
    form = OrderForm(request.POST if request.method == "POST" else None, do, desk.view, initial)
    if form.is_valid() and _save_order(desk, form, edited):
        return _to_orders(desk)
    context = {
        "form": form,
        "stamp": stamp_for(desk, form),
        "can_save": desk.may_send,
        "name": words.NAMES[do],
        "rule": words.RULES[do],
        "people": form.people([each for each in enumerate(current) if each[0] != place])
        if "by" in form.fields
        else [],
    }
    return desk.render("order", context)


def _place(listed: list[Json], edited: str | None) -> int:
    return next((place for place, each in enumerate(listed) if _fingerprint(each) == edited), len(listed))


def _save_order(desk: Desk, form: OrderForm, edited: str | None) -> bool:
    plan = desk.plan_seen()
    listed = plan["orders"]
    place = _place(listed, edited)
    saved = save_form(
        desk, form, plan | {"orders": [*listed[:place], form.order(), *listed[place + 1 :]]}, place
    )
    if saved:
        _tell_saved(desk, _("Order saved."))
    return saved


def standing(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    desk = _open(request, slug, seat)
    if request.method != "POST" and not desk.may_send:
        return _to_orders(desk)
    form = StandingForm(request.POST if request.method == "POST" else None, desk.view, desk.plan)
    if form.is_valid() and save_form(desk, form, desk.plan_seen() | form.cleaned_data):
        _tell_saved(desk, _("Standing orders saved."))
        return _to_orders(desk)
    return desk.render("standing", {"form": form, "stamp": stamp_for(desk, form), "can_save": desk.may_send})


def _tell_saved(desk: Desk, message: str) -> None:
    # A change takes the ready mark off, so that the turn does not close on one who is in mid-edit.
    was_ready = desk.seat.submissions.filter(
        turn=desk.turn, revision=desk.posted.cleaned_data["revision"], ready=True
    ).exists()
    messages.success(
        desk.request, f"{message} {_('You are no longer marked ready.')}" if was_ready else message
    )
