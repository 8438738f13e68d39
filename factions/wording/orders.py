"""An order and its outcome, put into words from the description of its kind."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from factions.advice.plans import is_rescue
from factions.web.orders.catalogue import DESCRIPTIONS
from factions.wording import icons, terms
from factions.wording.refusals import word_outcome
from factions.wording.text import Line
from gm.contract.rules import Json
from gm.wording.signs import listed
from gm.wording.text import plain, say

_RULED = {"changed": _("changed by the GM"), "added": _("added by the GM")}


@dataclass
class WordedOrder:
    number: int
    do: str
    label: str
    icon: str
    title: SafeString
    by: Sequence[str]
    notes: list[str]
    #: The fields below are known once the order has come up.
    faction: str = ""
    rule: str = ""
    outcome: str = ""
    lines: list[Line] = field(default_factory=list)
    #: In the GM's review, the place in the log of an order that he can still change.
    at: int | None = None
    #: In the GM's review, whether the order is the first of its kind, which alone has its rule spelled out.
    first: bool = False

    @property
    def status(self) -> str:
        return str(terms.STATUSES[self.outcome])

    @property
    def details(self) -> str:
        return listed([*self.by, *self.notes])

    @property
    def rule_in_brief(self) -> str:
        return str(DESCRIPTIONS[self.do].brief)


def heading(order: Json, own: Iterable[str] = ()) -> tuple[str, str]:
    """Its label and its icon. An attack on one of the faction's `own` codes is called a rescue."""
    if is_rescue(order, own):
        return gettext("Rescue"), icons.RESCUE
    return str(DESCRIPTIONS[order["do"]].label), icons.ORDERS[order["do"]]


def rescued(events: Iterable[Json]) -> list[str]:
    """Those whom a faction's events show it to have fought for, as they were then called."""
    fights = (event["data"] for event in events if event["code"] == "attacked")
    return [fight["target"] for fight in fights if fight["fate"] in ("freed", "still_held")]


def word_order(order: Json, place: int, own: Iterable[str] = ()) -> WordedOrder:
    description = DESCRIPTIONS[order["do"]]
    (name, icon), subject = heading(order, own), description.subject(order)
    title = (
        say("%(name)s: %(subject)s", name=name, subject=subject) if subject else say("%(name)s", name=name)
    )
    notes = description.notes(order)
    if order.get("despite_losses"):
        notes.append(gettext("despite losses"))
    if order.get("standing"):
        notes.append(gettext("every turn"))
    return WordedOrder(place + 1, order["do"], name, icon, title, order.get("by", ()), notes)


def title_of(order: Json, own: Iterable[str] = ()) -> str:
    return plain(word_order(order, 0, own).title)


def in_full(order: Json, own: Iterable[str] = ()) -> str:
    worded = word_order(order, 0, own)
    return plain(worded.title) + (f" ({worded.details})" if worded.details else "")


def word_result(
    told: Json, place: int, lines: list[Line], own: Iterable[str], faction: str = ""
) -> WordedOrder:
    """An order with its outcome, from the data of an "order" event and the lines of what it caused."""
    order = word_order(told["order"], place, own)
    order.faction, order.rule, order.outcome, order.lines = faction, told["rule"], told["status"], lines
    if told.get("ruled") in _RULED:
        order.notes.append(str(_RULED[told["ruled"]]))
    if told["why"]:
        order.lines = [Line(say("%(why)s", why=word_outcome(told["status"], told["why"])), "bad"), *lines]
    elif done := DESCRIPTIONS[order.do].done:
        order.lines = [Line(say(str(done))), *lines]
    return order
