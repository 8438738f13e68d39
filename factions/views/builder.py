"""The forms that change a plan: one order, the standing orders, the request to the GM."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from factions.advice import plans
from factions.advice.targets import suggestions
from factions.desk import Desk
from factions.forms.orders import OrderForm, RequestForm, StandingForm
from factions.forms.people import ranks
from factions.rules.plan import ORDERS
from factions.views.orders import after_change, fingerprint, to_orders
from factions.views.saving import save_form
from factions.wording import orders as words
from gm.contract import Json
from gm.forms.fields import posted

#: More targets than this are folded away.
SHOWN_TARGETS = 6


def order(request: HttpRequest, slug: str, seat: int, do: str) -> HttpResponse:
    """Adds an order or, with `?edit=`, replaces one. A POST with `preview` saves nothing."""
    desk = Desk.in_play(request, slug, seat)
    if do not in ORDERS:
        raise Http404
    data = posted(request)
    if data is None and not desk.may_send:
        return to_orders(desk)
    plan = desk.plan if data is None else desk.plan_seen()
    listed = plan["orders"]
    place = _place(listed, request)
    idle = plans.idle(desk.view, _without(listed, place))
    initial = listed[place] if place < len(listed) else _likely(desk, do)
    form = OrderForm(data, do, desk.view, initial, idle)
    preview = request.POST.get("preview")
    if not preview and form.is_valid():
        new = form.orders()
        changed = plan | {"orders": [*listed[:place], *new, *listed[place + 1 :]]}
        if save_form(desk, form, changed, range(place, place + len(new))):
            saved = _("Saved: %(order)s.") % {"order": words.title_of(new[0])}
            return after_change(desk, saved, place + 1 if place < len(listed) else None)
    if preview == "dock":
        return desk.render("order_dock", _dock(desk, form.draft()))
    return desk.render("order", _order_page(desk, form, bool(preview)))


def _place(listed: list[Json], request: HttpRequest) -> int:
    edited = request.GET.get("edit")
    return next((place for place, each in enumerate(listed) if fingerprint(each) == edited), len(listed))


def _without(listed: list[Json], place: int) -> list[Json]:
    return [*listed[:place], *listed[place + 1 :]]


def _likely(desk: Desk, do: str) -> Json:
    """What a new order starts with: the target that its link names, and what can hardly be otherwise."""
    target, listed = desk.request.GET.get("target", ""), desk.plan["orders"]
    likely: Json = {"name" if do == "write" else "target": target, "captives": "captives" in desk.request.GET}
    if do in ("write", "hide", "destroy", "discard"):
        carriers = plans.carriers(desk.view, listed)
        likely["by"] = [member.code for member in desk.idle if member.code in carriers][:1]
    return likely


def _dock(desk: Desk, draft: Json) -> Json:
    listed = desk.plan["orders"]
    others = _without(listed, _place(listed, desk.request))
    return {"odds": desk.odds(draft), "idle": plans.idle(desk.view, [*others, draft])}


def _order_page(desk: Desk, form: OrderForm, preview: bool) -> Json:
    place, draft = _place(desk.plan["orders"], desk.request), form.draft()
    if preview:
        form.errors.clear()
    targets = suggestions(desk.view, desk.lazy_dossier, form.do)
    return _saving(desk, form) | {
        "name": words.NAMES[form.do],
        "rule": ORDERS[form.do].rule,
        "rule_in_brief": words.RULES[form.do],
        "targets": targets[:SHOWN_TARGETS],
        "more_targets": targets[SHOWN_TARGETS:],
        "ranks": ranks(desk.view, form.do, draft["by"], desk.plan, place),
        **_dock(desk, draft),
    }


def standing(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    desk = Desk.in_play(request, slug, seat)
    if request.method != "POST" and not desk.may_send:
        return to_orders(desk)
    form = StandingForm(posted(request), desk.view, desk.plan)
    if form.is_valid() and save_form(desk, form, desk.plan_seen() | form.cleaned_data):
        return after_change(desk, _("Standing orders saved."))
    return desk.render("plan_form", _saving(desk, form) | {"title": _("Standing orders"), "rule": "5.4"})


def request_to_gm(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    desk = Desk.in_play(request, slug, seat)
    if request.method != "POST" and not desk.may_send:
        return to_orders(desk)
    initial = {"text": desk.saved.request if desk.saved else ""}
    form = RequestForm(posted(request), initial=initial)
    if form.is_valid() and save_form(desk, form, desk.plan_seen(), request=form.cleaned_data["text"]):
        return after_change(desk, _("Request saved."))
    return desk.render("plan_form", _saving(desk, form) | {"title": _("Request to the GM")})


def _saving(desk: Desk, form: forms.Form) -> Json:
    return {"form": form, "stamp": desk.stamp_for(form), "can_save": desk.may_send}
