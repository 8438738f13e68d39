"""A turn's whole log, arranged for the GM by the steps of 2.4."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from dice import SIDES
from factions.rules.inquiries import Inquiry
from factions.rules.plan import ORDERS
from factions.rules.world import World
from factions.wording import own_lists, terms
from factions.wording.events import word_event
from factions.wording.leads import word_lead
from factions.wording.orders import WordedOrder, rescued, word_result
from factions.wording.text import Line, code, codes
from gm.contract.rules import Json
from gm.wording.signs import listed
from gm.wording.text import say

STEPS = {
    "start": gettext_lazy("The turn begins"),
    "pass": gettext_lazy("Notebooks are passed, and deals are made"),
    "guard": gettext_lazy("Guards take post"),
    "act": gettext_lazy("Factions act"),
    "escape": gettext_lazy("Unguarded captives escape"),
    "question": gettext_lazy("Captives are questioned"),
    "gather": gettext_lazy("Information is gathered"),
    "pay": gettext_lazy("Sponsors pay"),
    "ruling": gettext_lazy("The GM's rulings take effect"),
    "end": gettext_lazy("The turn ends"),
}
#: The kind of ruling that can be made on an event.
_RULINGS = {"roll": "faces", "lead": "withhold", "lie": "reword"}
WINNERS = {
    "attack": gettext_lazy("The attackers win."),
    "defence": gettext_lazy("The defenders win."),
    None: gettext_lazy("Nobody wins."),
}
INQUIRIES = [do for do, order in ORDERS.items() if issubclass(order, Inquiry)]


@dataclass
class Step:
    title: str
    orders: list[WordedOrder] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)


def steps(log: Sequence[Json], world: World | None = None) -> list[Step]:
    """The steps in which something happened. The `world` tells a rescue that never came to a fight."""
    fights = [event for event in log if event["code"] == "attacked"]

    def own(faction: str) -> Iterator[str]:
        yield from rescued(fight for fight in fights if fight["to"] == faction)
        yield from (each.code for each in world.members(faction)) if world else ()

    found: list[Step] = []
    lines: list[Line] = []
    met: set[str] = set()
    for at, event in enumerate(log):
        if at == 0 or event["step"] != log[at - 1]["step"]:
            found.append(Step(str(STEPS[event["step"]])))
        if event["code"] == "order":
            faction, place = event["during"]
            order = word_result(event["data"], place, lines, own(faction), faction)
            order.at = None if event["data"].get("ruled") == "cancelled" else at
            order.first = order.do not in met
            met.add(order.do)
            found[-1].orders.append(order)
            lines = []
        elif event["code"] != "own_dice":
            ruling = (_RULINGS[event["code"]], at) if _can_be_ruled_on(log, at) else None
            told = (replace(line, ruling=ruling) if ruling else line for line in _lines(event))
            (lines if event["during"] else found[-1].lines).extend(told)
    return found


def _can_be_ruled_on(log: Sequence[Json], at: int) -> bool:
    if log[at]["code"] == "lie":
        # Not one that is withheld, nor the GM's own, which belongs to no order.
        return bool(log[at]["during"] and log[at - 1]["code"] == "lead")
    return log[at]["code"] in _RULINGS


def public_lines(log: Sequence[Json]) -> list[Line]:
    """What every report of the turn begins with."""
    return [word_event(event["code"], event["data"]) for event in log if event["public"]]


def _lines(event: Json) -> Iterator[Line]:
    data = event["data"]
    if event["to"] or event["public"]:
        yield replace(word_event(event["code"], data), audience=event["to"] or _("everybody"))
    elif event["code"] == "initiative":
        for rank, each in enumerate(data["factions"], 1):
            text = say(_("Initiative %(rank)s: %(faction)s"), rank=rank, faction=code(each["faction"]))
            yield Line(text, faces=each["faces"])
    else:
        yield _SECRETS[event["code"]](data)


def word_roll(data: Json) -> Line:
    if data["key"][-1] == "defence":
        text = _("Defence dice:")
    else:
        text = _("Dice against %(about)s:") if data["about"] else _("Dice:")
    marks = [_("bonus: %(dice)s") % {"dice": terms.dice(data["bonus"])}] if data["bonus"] else []
    if data["key"][1] in INQUIRIES and {1, SIDES} <= set(data["faces"]):
        marks.append(_("each 1 cancels a 10"))
    marks += [_("set by the GM")] if data["fixed"] else []
    return Line(say(text, about=code(data["about"])), faces=data["faces"], mark=listed(marks))


def _fight(data: Json) -> Line:
    sides = (
        _("Defending for %(faction)s: %(defenders)s (%(mode)s).") if data["defenders"] else _("No defenders.")
    )
    parts = {"faction": code(data["faction"]), "defenders": codes(data["defenders"])}
    return Line(say(f"{sides} {WINNERS[data['winner']]}", **parts, mode=terms.MODES[data["defence"]]))


_CRIMES = {
    "robbery": gettext_lazy("Crime: the robbery of %(victim)s, by %(culprits)s."),
    "murder": gettext_lazy("Crime: the murder of %(victim)s, by %(culprits)s."),
    "capture": gettext_lazy("Crime: the capture of %(victim)s, by %(culprits)s."),
    "neutralised": gettext_lazy("Crime: the neutralising of %(victim)s, by %(culprits)s."),
}


def word_crime(data: Json) -> Line:
    text = say(str(_CRIMES[data["offence"]]), victim=code(data["victim"]), culprits=codes(data["culprits"]))
    return Line(text, mark=_("with the notebook") if data["notebook"] else "")


def _lie(data: Json) -> Line:
    # The victim of a false notebook use may well be real.
    text = _("That lead is a lie: %(lie)s.")
    if data["what"] == "notebook":
        text = _("That lead is a lie: no notebook was used against %(lie)s.")
    return Line(say(text, lie=code(data["value"] or data["about"])), "bad")


def _no_target(data: Json) -> Line:
    return Line(
        say(_("There is no such target as %(target)s, so nothing is rolled."), target=code(data["target"]))
    )


def _stray_notebook(data: Json) -> Line:
    return Line(say(_("Notebook %(notebook)s is left without an owner."), notebook=code(data["notebook"])))


def _withheld(data: Json) -> Line:
    lead = word_lead(data["what"], data["about"], data["value"], data["confirmed"])
    return Line(lead.text, mark=_("withheld from %(faction)s") % {"faction": data["faction"]})


_SECRETS = {
    "list_ran_out": own_lists.word_ran_out,
    "withheld": _withheld,
    "roll": word_roll,
    "fight": _fight,
    "crime": word_crime,
    "lie": _lie,
    "no_target": _no_target,
    "stray_notebook": _stray_notebook,
}
