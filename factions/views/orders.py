"""The list of orders. Every change is saved at once, as a new revision of the whole list."""

import json
from collections.abc import Iterator

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from factions import KEY
from factions.advice import plans
from factions.advice.targets import offered
from factions.advice.warnings import Caution, cautions
from factions.desk import Desk
from factions.views.saving import word_side_effect
from factions.wording import orders as words
from factions.wording.advice import word_caution
from factions.wording.text import plain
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


def to_orders(desk: Desk) -> HttpResponse:
    return redirect(f"{KEY}:orders", desk.seat.game.slug, desk.seat.number)


def fingerprint(order: Json) -> str:
    """Names an order by what it says, so that a stale link cannot edit the one that took its place."""
    return tokens.digest(json.dumps(order, sort_keys=True))[:16]


def orders(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    desk = Desk.in_play(request, slug, seat)
    if request.method == "POST":
        _act(desk, request.POST.get("action", ""))
        return to_orders(desk)
    plan = desk.plan
    kinds = offered(desk.view, plan)
    menu = [(title, [(do, words.NAMES[do]) for do in group if do in kinds]) for title, group in MENU]
    found = cautions(desk.view, desk.dossier, plan["orders"]) if desk.may_send else []
    context = {
        "orders": list(_listed(desk, found)),
        "cautions": [word_caution(caution) for caution in found if caution.place is None],
        "menu": [(title, entries) for title, entries in menu if entries],
        "can_repeat": desk.may_send and plans.repeat(desk.view, plan, desk.last_orders)[0] != plan["orders"],
        "stamp": desk.stamp,
    }
    return desk.render("orders", context)


def _listed(desk: Desk, found: list[Caution]) -> Iterator[Json]:
    for place, order in enumerate(desk.plan["orders"]):
        yield {
            "order": words.word_order(order | {"by": [desk.labelled(code) for code in order["by"]]}, place),
            "fingerprint": fingerprint(order),
            "odds": desk.odds(order) if desk.may_send else [],
            "cautions": [word_caution(caution) for caution in found if caution.place == place],
        }


def _act(desk: Desk, action: str) -> None:
    plan = desk.plan_seen()
    if action == "repeat":
        listed, left_out = plans.repeat(desk.view, plan, desk.last_orders)
    else:
        listed, left_out = _changed(plan["orders"], action), []
    try:
        desk.send(plan | {"orders": listed}, ready=action == "ready")
    except Conflict as conflict:
        messages.error(desk.request, str(conflict))
    except Refused as refused:
        for problem in refused.problems:
            messages.error(desk.request, word_side_effect(problem))
    else:
        if left_out:
            titles = "; ".join(plain(words.word_order(order, 0).title) for order in left_out)
            text = _("These orders can no longer be given, and were left out: %(orders)s.")
            messages.warning(desk.request, text % {"orders": titles})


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
