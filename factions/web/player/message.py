"""Orders from a message: each piece beside what was understood of it, and nothing saved until confirmed."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from factions.text.writing import write_orders
from factions.web.player.checked import Checked, key_of
from factions.web.player.desk import Desk
from factions.web.player.forms.message import MessageForm
from factions.web.player.saving import save_form
from factions.web.turn_sheet import TurnSheet
from gm.contract.rules import Json
from gm.web import pasting
from gm.web.forum.sheets import sheet_lines_in
from gm.web.pasting import Pasted
from gm.web.views.practice import to_report


def message(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    desk = Desk.open(request, slug, seat)
    if request.method == "POST":
        return _posted(desk, MessageForm(request.POST))
    pasted = pasting.pasted_for(request, desk.seat)
    if not desk.turn.number:
        return redirect(desk.address("found"))
    if not (pasted or desk.may_send):
        return redirect(desk.address("orders"))
    pasted = pasted and quoting_sheet(desk, pasted)
    asked = pasted.request if pasted and pasted.request is not None else desk.saved and desk.saved.request
    text = pasted.text if pasted else write_orders(desk.plan["orders"], get_language(), desk.names)
    return _page(desk, MessageForm(None, text=text, message=pasted and pasted.message, request=asked), pasted)


def quoting_sheet(desk: Desk, pasted: Pasted) -> Pasted:
    """A turn sheet that was sent back with the message becomes a quotation."""
    if pasted.text != pasted.message:
        return pasted
    lines = sheet_lines_in(desk.request, desk.seat, pasted.text, lambda: TurnSheet(desk).block())
    # The GM reads the receipt, and a player's own sheet has his private labels and hearsay.
    message = "\n".join(line for line, of_sheet in lines if not of_sheet).strip()
    text = "\n".join(f"> {line}" if of_sheet else line for line, of_sheet in lines)
    return replace(pasted, text=text, message=message)


def _posted(desk: Desk, form: MessageForm) -> HttpResponse:
    request, data = desk.request, desk.request.POST
    if "discard" in data:
        return pasting.after_saving(
            request, desk.seat, desk.address("orders" if desk.turn.number else "found")
        )
    if not form.is_valid():
        return _page(desk, form, None)
    text, asked = form.cleaned_data["text"], form.cleaned_data["request"] if "request" in form.data else None
    unticked = sorted({*data.getlist("earlier")} - {*data.getlist("keep")}) if "earlier" in data else None
    pasted = Pasted(desk.turn.number, form.cleaned_data["message"] or text, text, asked, unticked)
    to_check = pasting.keep(request, desk.seat, pasted)
    if "save" not in data or not desk.turn.number:
        return to_check
    now = Checked(desk, pasted)
    if now.reading.unread:
        messages.error(request, _("Not saved yet: some pieces still need an answer."))
    elif now.fingerprint != data.get("shown") and not _overtaken(desk):
        messages.warning(request, _("Not saved yet: the orders have changed. Check them, and save again."))
    else:
        return _save(desk, form, now)
    return to_check


def _overtaken(desk: Desk) -> bool:
    """Whether something was saved since the page was opened. Saving then refuses, or sees a double tap."""
    stamp = desk.posted.cleaned_data
    return desk.stamp != {"turn": stamp["turn"], "revision": stamp["revision"]}


def _save(desk: Desk, form: MessageForm, checked: Checked) -> HttpResponse:
    ready, pasted = desk.request.POST["save"] == "ready", checked.pasted
    if not save_form(
        desk, form, checked.content, ready=ready, request=pasted.request, message=pasted.message
    ):
        return _page(desk, form, replace(pasted, turn=desk.posted.cleaned_data["turn"]))
    done = pasting.after_saving(desk.request, desk.seat, desk.address("orders"))
    if ready and not desk.seat.game.mode.has_gm:
        return to_report(desk.seat, pasted.turn)
    messages.success(desk.request, _("The orders of %(faction)s are saved.") % {"faction": desk.seat.title})
    return done


def _page(desk: Desk, form: MessageForm, pasted: Pasted | None) -> HttpResponse:
    context: Json = {"form": form, "stamp": desk.stamp_for(form), "pasted": pasted}
    if pasted and desk.turn.number:
        context["checked"] = Checked(desk, pasted)
    elif desk.turn.number:
        # The text starts as the whole list, so that an order whose line is deleted does not stay.
        context["listed"] = [key for order in desk.plan["orders"] for key in order["by"] or [key_of(order)]]
    return desk.render("message", context)
