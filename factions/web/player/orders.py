"""The list of orders. Every change is saved at once, as a new revision of the whole list."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from factions.advice import plans
from factions.advice.cautions import Caution
from factions.rules.world import Mode
from factions.web.player import listing, menu
from factions.web.player.desk import Desk
from factions.web.player.saving import word_side_effect
from factions.wording import orders as words
from factions.wording import terms
from factions.wording.advice import word_caution
from gm.accounts import link_tokens
from gm.contract.rules import Json, Refused
from gm.games import bots
from gm.games.seat_status import last_awaited
from gm.turns.locking import Conflict
from gm.web.views.practice import to_report
from gm.wording.signs import semicolon


def to_orders(desk: Desk) -> HttpResponse:
    return redirect(desk.address("orders"))


def after_change(desk: Desk, message: str, spot: str, **query: str) -> HttpResponse:
    """Back to the element of the orders page whose id is `spot`, with the message in the dock."""
    # A change takes the ready mark off, so that the turn does not close on one who is in mid-edit.
    if desk.seen and desk.seen.ready:
        unmarked = _("You are no longer marked ready.")
        messages.warning(desk.request, f"{message} {unmarked}".strip(), "docked")
    elif message:
        messages.success(desk.request, message, "docked")
    return redirect(f"{desk.address('orders', **query)}#{spot}")


def fingerprint(order: Json) -> str:
    """Names an order by what it says, so that a stale link cannot edit the one that took its place."""
    return link_tokens.digest(json.dumps(order, sort_keys=True))[:16]


def orders(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    desk = Desk.in_play(request, slug, seat)
    if request.method == "POST":
        return _act(desk, request.POST.get("action", ""))
    if desk.may_send and (group := menu.asked_for(desk, desk.plan)):
        return desk.render("jobs", {"group": group, "menu": menu.jobs(desk, group)})
    plan = desk.plan
    found = desk.cautions(plan["orders"]) if desk.may_send else []
    context = {
        "orders": list(_listed(desk, found)),
        "cautions": [word_caution(caution) for caution in found if caution.place is None],
        "last_awaited": last_awaited(desk.seat, desk.turn),
        "stamp": desk.stamp,
    }
    return desk.render("orders", context | (_offers(desk) if desk.may_send else {}))


def _offers(desk: Desk) -> Json:
    suggested = [each | {"fingerprint": fingerprint(each["given"])} for each in listing.suggested(desk)]
    return {
        "idle_classes": menu.idle_classes(desk),
        "suggested": suggested,
        "all_suggested": ":".join(each["fingerprint"] for each in suggested),
        "menu": menu.menu(desk),
        "can_repeat": plans.repeat(desk.view, desk.plan, desk.last_orders)[0] != desk.plan["orders"],
    }


def _listed(desk: Desk, found: list[Caution]) -> Iterator[Json]:
    listed, moved = desk.plan["orders"], desk.request.GET.get("moved")
    for place, order in enumerate(listed):
        card = listing.card(desk, order, place, listed, (each for each in found if each.place == place))
        yield card | {"fingerprint": fingerprint(order), "open": moved == str(place + 1)}


def _act(desk: Desk, action: str) -> HttpResponse:
    plan = desk.plan_seen()
    solo = not desk.seat.game.mode.has_gm
    if solo and action == "suggest" and desk.may_send:
        plan["orders"] = bots.suggestion(desk.seat, desk.turn)["orders"]
    try:
        change = _change(desk, plan, action)
        desk.send(
            plan | {"orders": change.orders, "defence": change.defence or plan["defence"]},
            ready=action == "ready",
        )
    except Conflict as conflict:
        messages.error(desk.request, str(conflict))
    except Refused as refused:
        for problem in refused.problems:
            messages.error(desk.request, word_side_effect(problem))
    else:
        if solo and action == "ready":
            return to_report(desk.seat, desk.posted.cleaned_data["turn"])
        if action not in ("ready", "unready"):
            query = {"moved": str(change.moved)} if change.moved else {}
            return after_change(desk, change.message, change.spot, **query)
    return to_orders(desk)


class Change(NamedTuple):
    orders: list[Json]
    message: str = ""
    #: The id of the element to come back to.
    spot: str = "at-work"
    #: The number of an order that stays open, to be moved again.
    moved: int | None = None
    defence: Mode | None = None


def _change(desk: Desk, plan: Json, action: str) -> Change:
    listed = list(plan["orders"])
    places = {str(place + 1): place for place in range(len(listed))}
    match action.split(":"):
        case ["ready" | "unready"]:
            return Change(listed)
        case ["suggest"] if not desk.seat.game.mode.has_gm:
            return Change(listed, _("This is what a bot would do. Change what you like, then play the turn."))
        case ["add", *wanted] if wanted:
            return _add(desk, plan, wanted)
        case ["clear"]:
            return _clear(desk, plan)
        case ["repeat"]:
            return _repeat(desk, plan)
        case ["remove", number] if number in places:
            removed = listing.title_of(desk, listed.pop(places[number]))
            spot = f"order-{min(int(number), len(listed))}" if listed else "at-work"
            return Change(listed, _("Removed: %(order)s.") % {"order": removed}, spot)
        case ["up" | "down" as way, number] if number in places:
            place = min(max(places[number] + (1 if way == "down" else -1), 0), len(listed) - 1)
            listed.insert(place, listed.pop(places[number]))
            return Change(listed, spot=f"order-{place + 1}", moved=place + 1)
        case ["remove" | "up" | "down", _number]:
            return Change(listed)
    raise BadRequest


def _add(desk: Desk, plan: Json, wanted: list[str]) -> Change:
    """The suggestions with these fingerprints, if all of them still stand."""
    standing = {fingerprint(each.order): each.order for each in desk.suggestions(plan)}
    if not standing.keys() >= set(wanted):
        raise Conflict("stale", _("That is no longer suggested, so nothing was added."))
    added = [order for name, order in standing.items() if name in wanted]
    titles = semicolon().join(listing.title_of(desk, order) for order in added)
    after = [*plan["orders"], *added]
    more = len(added) == 1 and plans.idle(desk.view, after)
    return Change(
        after, _("Saved: %(order)s.") % {"order": titles}, "suggested" if more else f"order-{len(after)}"
    )


def _clear(desk: Desk, plan: Json) -> Change:
    """A defence mode that a bot picked goes with its orders."""
    message, defence = _("All orders are removed. The receipt still has them."), desk.own_defence()
    if defence and defence != plan["defence"]:
        message += " " + _("The defence mode is “%(mode)s” again.") % {"mode": terms.MODES[defence]}
    return Change([], message, defence=defence)


def _repeat(desk: Desk, plan: Json) -> Change:
    listed, left_out = plans.repeat(desk.view, plan, desk.last_orders)
    message = _("Last turn's orders are given again, to those of their groups who were free and idle.")
    if left_out:
        text = _("These orders can no longer be given, and were left out: %(orders)s.")
        own = [member.code for member in desk.view.roster]
        titles = (words.title_of(order, own) for order in left_out)
        message += " " + text % {"orders": semicolon().join(titles)}
    return Change(listed, message)
