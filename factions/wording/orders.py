"""Each kind of order: its name, its rule in brief, and how one reads."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from factions.wording import terms
from factions.wording.refusals import word_outcome
from factions.wording.text import Line, code
from gm.contract.rules import Json
from gm.wording.signs import listed, onward
from gm.wording.text import plain, say

NAMES = {
    "find_sponsors": _("Find sponsors"),
    "rob": _("Rob"),
    "recruit": _("Recruit"),
    "attack": _("Attack"),
    "neutralise": _("Neutralise a sponsor"),
    "guard": _("Guard"),
    "execute": _("Execute a captive"),
    "gather": _("Gather information"),
    "inquest": _("Hold an inquest"),
    "find_name": _("Find a name"),
    "find_faction": _("Find a faction"),
    "find_enemy_sponsors": _("Find enemy sponsors"),
    "write": _("Write a name"),
    "pass": _("Pass a notebook"),
    "hide": _("Hide a notebook"),
    "retrieve": _("Retrieve a notebook"),
    "destroy": _("Destroy a notebook"),
    "discard": _("Discard a notebook"),
}

_GIVING_UP = _("Its carrier gets rid of it. A new Kira sect, played by a bot, turns up with it.")
RULES = {
    "find_sponsors": _("Every 10 is a new sponsor, who brings 5 coins a turn from this turn on."),
    "rob": _("A single 10 is enough for 20 coins, and leaves a crime that others can trace."),
    "recruit": _("One recruiter rolls one die. You pay only if the recruit joins."),
    "attack": _(
        "You and the defenders roll force at once, and the cheapest fall first. It can also free your own."
    ),
    "neutralise": _("A single 10 on force dice takes a sponsor from its faction for good."),
    "guard": _("Guards fight for their ward all turn. Captives left unguarded escape."),
    "execute": _("One character kills a captive of yours. No dice are rolled."),
    "gather": _("Turns up the victims of this turn's crimes. A report of a notebook may be false."),
    "inquest": _("From a victim's code to the culprits' codes. A 10 confirms, a 9 tells, a 1 lies."),
    "find_name": _("From a code to the real name. A 10 confirms, a 9 tells, a 1 lies."),
    "find_faction": _("From a code to its faction. A 10 confirms, a 9 tells, a 1 lies."),
    "find_enemy_sponsors": _("Every 10 uncovers one more sponsor of a faction."),
    "write": _("Whoever has this real name dies, guarded or not. A notebook has one use a turn."),
    "pass": _("It costs no action and happens first, so the new carrier can use it this turn."),
    "hide": _("A hidden notebook cannot be used. It is lost only if one who hid it is taken prisoner."),
    "retrieve": _("Any one character fetches a hidden notebook and carries it from then on."),
    "destroy": _GIVING_UP,
    "discard": _GIVING_UP,
}
#: The outcome of the orders that cannot miss.
_DONE = {
    "guard": _("The guards took their post."),
    "pass": _("The notebook was handed over."),
    "hide": _("The notebook is hidden."),
    "retrieve": _("The notebook is out of hiding, and can be used from next turn."),
    "destroy": _("The notebook is gone."),
    "discard": _("The notebook is gone."),
}
_RULED = {"changed": _("changed by the GM"), "added": _("added by the GM")}


@dataclass
class WordedOrder:
    number: int
    do: str
    title: SafeString
    by: Sequence[str]
    notes: list[str]
    #: The rest is known once the order has come up.
    faction: str = ""
    rule: str = ""
    outcome: str = ""
    lines: list[Line] = field(default_factory=list)
    #: In the GM's review, the place in the log of an order that he can still change.
    at: int | None = None
    #: There too: whether it is the first of its kind, which alone has its rule spelled out.
    first: bool = False

    @property
    def status(self) -> str:
        return str(terms.STATUSES[self.outcome])

    @property
    def details(self) -> str:
        return listed([*self.by, *self.notes])

    @property
    def rule_in_brief(self) -> str:
        return str(RULES[self.do])


def word_order(order: Json, place: int) -> WordedOrder:
    name, subject = NAMES[order["do"]], _subject(order)
    title = (
        say("%(name)s: %(subject)s", name=name, subject=subject) if subject else say("%(name)s", name=name)
    )
    notes = [str(terms.MODES[order["mode"]])] if "mode" in order else []
    if order.get("notebook") is True:
        notes.append(gettext("with the notebook"))
    if order.get("despite_losses"):
        notes.append(gettext("despite losses"))
    return WordedOrder(place + 1, order["do"], title, order.get("by", ()), notes)


def title_of(order: Json) -> str:
    return plain(word_order(order, 0).title)


def in_full(order: Json) -> str:
    worded = word_order(order, 0)
    return plain(worded.title) + (f" ({worded.details})" if worded.details else "")


def word_result(told: Json, place: int, lines: list[Line], faction: str = "") -> WordedOrder:
    """From the data of an "order" event, and the lines of what happened in its course."""
    order = word_order(told["order"], place)
    order.faction, order.rule, order.outcome, order.lines = faction, told["rule"], told["status"], lines
    if told.get("ruled") in _RULED:
        order.notes.append(str(_RULED[told["ruled"]]))
    if told["why"]:
        order.lines = [Line(say("%(why)s", why=word_outcome(told["status"], told["why"])), "bad"), *lines]
    elif order.do in _DONE:
        order.lines = [Line(say(str(_DONE[order.do]))), *lines]
    return order


def _subject(order: Json) -> str:
    if order["do"] == "recruit":
        return str(terms.CLASSES[order["class"]])
    if order["do"] == "pass":
        heir = code(order["to"] or order["to_faction"])
        return say("%(notebook)s %(to)s %(heir)s", notebook=code(order["notebook"]), to=onward(), heir=heir)
    if order.get("captives"):
        return gettext("our captives")
    named = (order.get(key) for key in ("target", "name", "faction", "notebook"))
    return next((code(text) for text in named if text and isinstance(text, str)), "")
