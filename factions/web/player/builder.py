"""The forms that change a plan: one order, the standing orders, the request to the GM."""

from functools import partial
from itertools import pairwise

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from factions.advice import plans
from factions.advice.near_misses import aim_of
from factions.advice.odds import together
from factions.advice.targets import Target
from factions.web.orders.catalogue import DESCRIPTIONS
from factions.web.orders.description import Description
from factions.web.player import listing, menu
from factions.web.player.desk import Desk
from factions.web.player.forms.dossier import merge_texts
from factions.web.player.forms.orders import OrderForm, RequestForm, StandingForm
from factions.web.player.forms.people import class_groups
from factions.web.player.orders import after_change, fingerprint, to_orders
from factions.web.player.saving import save_form
from factions.wording import orders as words
from factions.wording.odds import word_odds
from gm.contract.rules import Json
from gm.models import Submission
from gm.web.forms.fields import posted

#: More targets than this are folded away.
SHOWN_TARGETS = 6


def order(request: HttpRequest, slug: str, seat: int, do: str) -> HttpResponse:
    """Adds an order or, with `?edit=`, replaces one. A POST with `preview` saves nothing."""
    desk = Desk.in_play(request, slug, seat)
    if do not in DESCRIPTIONS:
        raise Http404
    data = posted(request)
    if data is None and not desk.may_send:
        return to_orders(desk)
    plan = desk.plan if data is None else desk.plan_seen()
    listed = plan["orders"]
    place = _place(desk, listed, desk.saved if data is None else desk.seen)
    initial = listed[place] if place < len(listed) else _initial(desk, DESCRIPTIONS[do], plan)
    form = OrderForm(data, do, desk.view, initial, plan | {"orders": _without(listed, place)})
    preview = request.POST.get("preview")
    if not preview and form.is_valid() and not _asks(desk, form):
        new = form.orders()
        changed = plan | {"orders": [*listed[:place], *new, *listed[place + 1 :]]}
        if save_form(desk, form, changed, range(place, place + len(new))):
            saved = _("Saved: %(order)s.") % {"order": listing.title_of(desk, new[0])}
            return after_change(desk, saved, f"order-{place + 1}")
    if preview == "dock":
        return desk.render("order_dock", _dock(desk, form))
    return desk.render("order", _order_page(desk, form, bool(preview)))


def _asks(desk: Desk, form: OrderForm) -> bool:
    """Whether the target is a near miss, which the form then asks about."""
    if not (aim := aim_of(form.draft())):
        return False
    return form.asks(desk.known, {aim.field: aim.sort}, partial(desk.targets, form.do))


def _place(desk: Desk, listed: list[Json], revision: Submission | None) -> int:
    """The place in that revision's list of the order that `?edit=` names; past the end for a new one.

    After Back the link names the order as it was, so it is followed through its edits.
    """
    edited = desk.request.GET.get("edit")

    def named(orders: list[Json]) -> Json | None:
        return next((each for each in orders if fingerprint(each) == edited), None)

    found = named(listed) if edited else None
    if edited and not found:
        for earlier, later in pairwise(desk.lists_up_to(revision)):
            found = named(earlier) or found
            found = found and plans.successor(found, earlier, later)
    return listed.index(found) if found in listed else len(listed)


def _without(listed: list[Json], place: int) -> list[Json]:
    return [*listed[:place], *listed[place + 1 :]]


def _initial(desk: Desk, description: Description, plan: Json) -> Json:
    """What a new order starts with: the target and people that its link names, or else the obvious one."""
    target = desk.request.GET.get("target", "")
    likely: Json = {description.target_field: target, "captives": "captives" in desk.request.GET}
    able = description.candidates(desk.view, plan)
    picked = [member.code for member in menu.asked_for(desk, plan) if member.code in able]
    if description.starts_with_carrier and not picked:
        carriers = plans.carriers(desk.view, plan["orders"])
        picked = [member.code for member in desk.idle if member.code in carriers][:1]
    return likely | {"by": picked[:1] if description.rule.solo else picked}


def _dock(desk: Desk, form: OrderForm) -> Json:
    listed, draft, description = desk.plan["orders"], form.draft(), form.description
    others = _without(listed, _place(desk, listed, desk.saved))
    found = together([desk.exact_odds(each) for each in form.split(draft)], description.combined)
    odds = [word_odds(each, description) for each in found]
    carriers = plans.carriers(desk.view, others) if form.do == "attack" else ()
    return {
        "odds": odds,
        "idle": plans.idle(desk.view, [*others, draft]),
        "carrier_fights": any(code in carriers for code in draft["by"]),
    }


def _order_page(desk: Desk, form: OrderForm, preview: bool) -> Json:
    listed = desk.plan["orders"]
    place, draft = _place(desk, listed, desk.saved), form.draft()
    if _outdated(form) and place < len(listed) and listed[place] != form.initial:
        newer = words.in_full(listed[place], plans.held_by_rivals(desk.view))
        form.add_error(None, _("It would replace this newer order: %(order)s.") % {"order": newer})
    if preview:
        form.errors.clear()
    targets = desk.targets(form.do)
    return _saving(desk, form) | {
        "gone": "edit" in desk.request.GET and place == len(listed),
        "spot": f"order-{place + 1}" if place < len(listed) else "",
        **_heading(desk, form.description, draft),
        "trails": desk.trails,
        "targets": _pictured(desk, form.description, targets[:SHOWN_TARGETS]),
        "more_targets": _pictured(desk, form.description, targets[SHOWN_TARGETS:]),
        "class_groups": class_groups(desk.view, form.description, draft["by"], desk.plan, place),
        **_dock(desk, form),
    }


def _heading(desk: Desk, description: Description, draft: Json) -> Json:
    held = plans.held_by_rivals(desk.view)
    name, icon = words.heading(draft, held)
    rule, brief = description.rule.rule, f"{description.brief} {description.in_figures(desk.view.settings)}"
    if plans.is_rescue(draft, held):
        rule = "7.4"
        brief = _("You fight his guards, and he takes no hit. He is free if you win or they all fall.")
    return {"name": name, "icon": icon, "rule": rule, "rule_in_brief": brief}


def _pictured(desk: Desk, description: Description, targets: list[Target]) -> list[tuple[Target, object]]:
    """A real name never has a face, and a long list has none."""
    faces = description.target_field == "target" and len(targets) <= listing.MOST_FACES
    if not faces:
        return [(each, None) for each in targets]
    return desk.from_dossier(
        ("pictured", targets), lambda: [(each, listing.picture(desk, each.text, each.do)) for each in targets]
    )


def standing(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    desk = Desk.in_play(request, slug, seat)
    if request.method != "POST" and not desk.may_send:
        return to_orders(desk)
    form = StandingForm(posted(request), desk.view, desk.plan)
    if form.is_valid() and save_form(desk, form, desk.plan_seen() | form.cleaned_data):
        return after_change(desk, _("Standing orders saved."), "standing")
    if _outdated(form):
        # A field that the player left alone takes its newer value, or saving again would undo that.
        seen = desk.plan_seen()
        form.data = {
            name: desk.plan[name] if typed == seen[name] else typed
            for name, typed in form.cleaned_data.items()
        }
    return desk.render("plan_form", _saving(desk, form) | {"title": _("Standing orders"), "rule": "5.4"})


def request_to_gm(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    desk = Desk.in_play(request, slug, seat)
    if request.method != "POST" and not desk.may_send:
        return to_orders(desk)
    initial = {"text": desk.saved.request if desk.saved else ""}
    form = RequestForm(posted(request), initial=initial)
    if form.is_valid() and save_form(desk, form, desk.plan_seen(), request=form.cleaned_data["text"]):
        return after_change(desk, _("Request saved."), "standing")
    if _outdated(form) and initial["text"] != (desk.seen.request if desk.seen else ""):
        form.data = {"text": merge_texts(initial["text"], form.cleaned_data["text"])}
    return desk.render("plan_form", _saving(desk, form) | {"title": _("Request to the GM")})


def _outdated(form: forms.Form) -> bool:
    """Whether the form was sent from a page that a newer save, or the end of the turn, had overtaken."""
    return form.has_error(NON_FIELD_ERRORS, "conflict")


def _saving(desk: Desk, form: forms.Form) -> Json:
    return {"form": form, "stamp": desk.stamp_for(form), "can_save": desk.may_send}
