"""Orders from a message: each piece beside what was understood of it, and nothing saved until confirmed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from factions.advice import plans
from factions.advice.cautions import Caution, cautions
from factions.text.reading import Piece, Reading, read
from factions.text.writing import write_orders
from factions.web.player.desk import Desk
from factions.web.player.forms.message import MessageForm
from factions.web.player.orders import fingerprint
from factions.web.player.saving import save_form
from factions.wording.advice import word_caution
from factions.wording.orders import word_order
from factions.wording.reading import ASIDES, word_doubt
from gm.contract.rules import Json
from gm.web import pasting
from gm.web.pasting import Pasted
from gm.web.views.practice import to_report


@dataclass
class Checked:
    """A reading, and the plan that saving it would make."""

    desk: Desk
    reading: Reading

    @cached_property
    def plan(self) -> Json:
        return self.desk.plan | self.reading.settings | {"orders": self.reading.orders}

    @cached_property
    def kept(self) -> list[Json]:
        """The orders that are in the list already, for those of whom the message says nothing."""
        earlier = [
            order | {"by": left}
            for order in self.desk.plan["orders"]
            if (left := [code for code in order["by"] if code not in self.reading.told]) or not order["by"]
        ]
        return plans.repeat(self.desk.view, self.plan, earlier)[0][len(self.reading.orders) :]

    def content(self, keep: bool) -> Json:
        return self.plan | {"orders": [*self.reading.orders, *(self.kept if keep else ())]}

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.content(keep=True))

    @cached_property
    def cautions(self) -> list[Caution]:
        return cautions(self.desk.view, self.desk.lazy_dossier, self.content(keep=True)["orders"])

    def pieces(self) -> Iterator[Json]:
        for piece in self.reading.pieces:
            yield {
                "start": piece.start,
                "text": self.reading.shown(piece),
                "orders": self._listed(piece.orders),
                "settings": self.plan if piece.settings else None,
                "question": word_doubt(self.reading, piece),
                "mends": self._mends(piece),
                "aside": ASIDES[piece.aside] if piece.aside else "",
                "is_talk": piece.aside == "talk",
            }

    def _mends(self, piece: Piece) -> list[tuple[str, str, bool]]:
        mends = self.reading.mends(piece).items()
        return [(choice.lstrip("=").strip("«»"), text, choice.startswith("=")) for choice, text in mends]

    def listed_kept(self) -> list[Json]:
        return self._listed(self.kept)

    def _listed(self, orders: list[Json]) -> list[Json]:
        whole = self.content(keep=True)["orders"]
        places = [whole.index(order) for order in orders]
        return [
            {
                "order": word_order(order | {"by": list(map(self.desk.labelled, order["by"]))}, place),
                "odds": self.desk.odds(order, whole),
                "cautions": [word_caution(each) for each in self.cautions if each.place == place],
            }
            for place, order in zip(places, orders, strict=True)
        ]

    def warnings(self) -> list[str]:
        return [word_caution(each) for each in self.cautions if each.place is None]

    def idle(self) -> list[str]:
        return [member.code for member in plans.idle(self.desk.view, self.content(keep=True)["orders"])]


def message(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    desk = Desk.open(request, slug, seat)
    if request.method == "POST":
        return _posted(desk, MessageForm(request.POST))
    pasted = pasting.pasted_for(request, desk.seat)
    if not desk.turn.number:
        return redirect(desk.address("found"))
    if not (pasted or desk.may_send):
        return redirect(desk.address("orders"))
    asked = pasted.request if pasted and pasted.request is not None else desk.saved and desk.saved.request
    text = pasted.text if pasted else write_orders(desk.plan["orders"], get_language(), desk.names)
    form = MessageForm(None, text=text, message=pasted and pasted.message, request=asked, keep=True)
    return _page(desk, form, pasted)


def _posted(desk: Desk, form: MessageForm) -> HttpResponse:
    request, data = desk.request, desk.request.POST
    if "discard" in data:
        return pasting.after_saving(
            request, desk.seat, desk.address("orders" if desk.turn.number else "found")
        )
    if not form.is_valid():
        return _page(desk, form, None)
    text, asked = form.cleaned_data["text"], form.cleaned_data["request"] if "request" in form.data else None
    pasted = Pasted(desk.turn.number, form.cleaned_data["message"] or text, text, asked)
    checked = pasting.keep(request, desk.seat, pasted)
    if "save" not in data or not desk.turn.number:
        return checked
    now = Checked(desk, read(text, desk.names))
    if now.reading.unread:
        messages.error(request, _("Not saved yet: some pieces still need an answer."))
    elif now.fingerprint != data.get("shown") and not _overtaken(desk):
        messages.warning(request, _("Not saved yet: the orders have changed. Check them, and save again."))
    else:
        return _save(desk, form, now, pasted)
    return checked


def _overtaken(desk: Desk) -> bool:
    """Whether something was saved since the page was opened. Saving then refuses, or sees a double tap."""
    stamp = desk.posted.cleaned_data
    return desk.stamp != {"turn": stamp["turn"], "revision": stamp["revision"]}


def _save(desk: Desk, form: MessageForm, checked: Checked, pasted: Pasted) -> HttpResponse:
    ready, content = desk.request.POST["save"] == "ready", checked.content(form.cleaned_data["keep"])
    if not save_form(desk, form, content, ready=ready, request=pasted.request, message=pasted.message):
        return _page(desk, form, replace(pasted, turn=desk.posted.cleaned_data["turn"]))
    done = pasting.after_saving(desk.request, desk.seat, desk.address("orders"))
    if ready and not desk.seat.game.mode.has_gm:
        return to_report(desk.seat, pasted.turn)
    messages.success(desk.request, _("The orders of %(faction)s are saved.") % {"faction": desk.seat.title})
    return done


def _page(desk: Desk, form: MessageForm, pasted: Pasted | None) -> HttpResponse:
    checked = Checked(desk, read(pasted.text, desk.names)) if pasted and desk.turn.number else None
    return desk.render(
        "message", {"form": form, "stamp": desk.stamp_for(form), "pasted": pasted, "checked": checked}
    )
