"""An order's dice and outcome, short enough for one row of the GM's review. Each takes the order's events."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from dice import SIDES
from factions.rules.fights import count_hits
from factions.rules.gathering import FINDS
from factions.rules.world import Mode
from factions.wording import terms
from factions.wording.orders import WordedOrder
from factions.wording.review import INQUIRIES, WINNERS
from factions.wording.text import Line, code, codes
from gm.contract.rules import Json
from gm.wording.text import say

#: A row shows no more than these. Its detail has them all.
MOST_DICE = 12
MOST_ROLLS = 2
MOST_NAMED = 2

_FACES = range(1, SIDES + 1)
_BLOWS = {
    "member_died": gettext_lazy("Dead: %(codes)s"),
    "prisoner_taken": gettext_lazy("Taken captive: %(codes)s"),
}


class Throw(NamedTuple):
    #: Each face with what it does: "hit", "one" for a 1 that lies, or "" for a miss.
    dice: list[tuple[int, str]]
    left_out: int
    defence: bool


def having(events: Sequence[Json], *kinds: str) -> list[Json]:
    """The data of the events of those kinds."""
    return [event["data"] for event in events if event["code"] in kinds]


def throws(order: Json, events: Sequence[Json]) -> list[Throw]:
    """The first rolls, each with the dice that count before those that miss."""
    rolls = having(events, "roll")
    shown, lying = rolls[:MOST_ROLLS], order["do"] in (*INQUIRIES, "gather")
    found = []
    for roll in shown:
        defence = roll["key"][-1] == "defence"
        marks = dict.fromkeys(_hits(order, events, defence), "hit") | ({1: "one"} if lying else {})
        faces = sorted(
            roll["faces"],
            key=lambda face: (face not in marks, face != SIDES, marks.get(face) != "one", -face),
        )
        room = MOST_DICE // len(shown)
        kept = faces if len(faces) <= room else faces[: room - 1]
        found.append(Throw([(face, marks.get(face, "")) for face in kept], len(faces) - len(kept), defence))
    later = sum(len(roll["faces"]) for roll in rolls[MOST_ROLLS:])
    return [*found, Throw([], later, False)] if later else found


def _hits(order: Json, events: Sequence[Json], defence: bool) -> Sequence[int]:
    if fights := having(events, "fight"):
        mode: Mode = fights[0]["defence"] if defence else order["mode"]
        return [face for face in _FACES if any(count_hits((face,), mode))]
    if order["do"] == "recruit":
        return _FACES if having(events, "recruited") else ()
    if order["do"] == "gather":
        return [SIDES, *(face for faces in FINDS.values() for face in faces)]
    return (9, SIDES) if order["do"] in INQUIRIES else (SIDES,)


def outcome(order: WordedOrder, events: Sequence[Json]) -> list[Line]:
    if order.outcome != "done":
        return [Line(why.text) for why in order.lines[:1]]
    freed = [each["code"] for each in having(events, "member_rescued")]
    rescue = [Line(say(_("Free again: %(codes)s"), codes=codes(freed)), "good")] if freed else []
    if gravest := [*rescue, *blows(events)]:
        return gravest
    for event in events:
        if event["code"] in _SHORTER and (line := _SHORTER[event["code"]](event["data"])):
            return [line]
    plain = (Line(line.text, line.tone) for line in order.lines if not line.faces)
    return _leads(order, events) or list(plain)[:1]


def blows(events: Sequence[Json]) -> Iterator[Line]:
    """Deaths, captures and notebooks lost."""
    for kind, text in _BLOWS.items():
        if hit := [each["code"] for each in having(events, kind)]:
            yield Line(say(str(text), codes=_named(hit)), "bad")
    for each in having(events, "notebook_lost"):
        yield Line(say(_("Notebook %(notebook)s changes hands"), notebook=code(each["notebook"])), "bad")


def _named(found: Sequence[str]) -> object:
    return codes(found) if len(found) <= MOST_NAMED else len(found)


def lies_in(events: Sequence[Json]) -> list[Json]:
    """Those that reach their reader: a withheld one follows no lead."""
    return [
        lead["data"] for lead, then in pairwise(events) if (lead["code"], then["code"]) == ("lead", "lie")
    ]


def _leads(order: WordedOrder, events: Sequence[Json]) -> list[Line]:
    """The answers themselves where they are few, and else their number. Only a line with no lie is good."""
    leads = having([event for event in events if event["to"] == order.faction], "lead")
    lies = lies_in(events)
    if 0 < len(leads) <= MOST_NAMED and order.do != "gather" and all(lead["value"] for lead in leads):
        return [_answer(lead, lead in lies) for lead in leads]
    if (order.do in (*INQUIRIES, "gather") and leads) or len(leads) > MOST_NAMED:
        text = ngettext("%(number)s new lead", "%(number)s new leads", len(leads))
        mark = ngettext("%(number)s lie", "%(number)s lies", len(lies)) % {"number": len(lies)}
        return [Line(say(text, number=len(leads)), "" if lies else "good", mark=mark if lies else "")]
    return [Line(say(_("Withheld by the GM")))] if having(events, "withheld") and not leads else []


def _answer(lead: Json, lie: bool) -> Line:
    if lie:
        return Line(code(lead["value"]), mark=_("lie"))
    return Line(code(lead["value"]), "good", mark=_("confirmed") if lead["confirmed"] else "")


def _recruited(data: Json) -> Line:
    return Line(say(_("Joined: %(codes)s"), codes=code(data["code"])), "good")


def _robbery(data: Json) -> Line | None:
    return (
        Line(say(_("Loot: %(coins)s"), coins=terms.coins(data["coins"])), "good") if data["coins"] else None
    )


def _sponsors_found(data: Json) -> Line | None:
    found = data["codes"]
    return Line(say(_("New sponsors: %(codes)s"), codes=_named(found)), "good") if found else None


#: Where a report's sentence is too long, or speaks to the player.
_SHORTER: dict[str, Callable[[Json], Line | None]] = {
    "no_target": lambda data: Line(say(_("There is no such target"))),
    "fight": lambda data: Line(say(f"{WINNERS[data['winner']]} " + _("Nobody falls."))),
    "recruited": _recruited,
    "robbery": _robbery,
    "sponsors_found": _sponsors_found,
}
