"""A turn's log as the GM's review lists it: one row an order, under its step or its faction."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter

from django.utils.translation import gettext as _

from factions.rules.world import World
from factions.web.orders.catalogue import DESCRIPTIONS
from factions.wording import in_brief, terms
from factions.wording.in_brief import Throw, having
from factions.wording.orders import WordedOrder
from factions.wording.review import Step, steps
from factions.wording.text import Line
from gm.contract.rules import Json
from gm.wording.signs import listed
from gm.wording.text import say


@dataclass
class Row:
    order: WordedOrder
    label: str
    subject: str
    #: The code or the faction that it is aimed at, if any.
    target: str
    rival: str
    throws: list[Throw]
    outcome: list[Line]
    deadly: bool
    lies: bool


@dataclass
class Group:
    """The orders of a step, or of one faction in the step in which factions act; or else a step's lines."""

    title: str
    faction: str = ""
    initiative: Sequence[int] = ()
    rows: list[Row] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    #: What the lines come to, shown while they are folded.
    gist: str = ""
    deadly: bool = False


def groups(log: Sequence[Json], world: World | None = None) -> list[Group]:
    rolled = {
        each["faction"]: each["faces"] for data in having(log, "initiative") for each in data["factions"]
    }
    found = []
    for step, (key, its) in zip(steps(log, world), groupby(log, itemgetter("step")), strict=True):
        events = list(its)
        rows = list(map(_row, step.orders, _by_order(events)))
        if key == "act":
            for name, own in groupby(rows, lambda row: row.order.faction):
                found.append(Group(name, name, rolled.get(name, ()), list(own)))
        elif rows:
            found.append(Group(step.title, rows=rows))
        if step.lines:
            loose = [event for event in events if not event["during"]]
            deadly = any(in_brief.blows(loose))
            found.append(Group(step.title, lines=step.lines, gist=_gist(key, step, loose), deadly=deadly))
    return found


def _by_order(events: Sequence[Json]) -> Iterator[list[Json]]:
    """What each order caused, and last the order itself."""
    caused = []
    for event in events:
        caused += [event] if event["during"] else []
        if event["code"] == "order":
            yield caused
            caused = []


def _row(order: WordedOrder, events: Sequence[Json]) -> Row:
    given, description = events[-1]["data"]["order"], DESCRIPTIONS[order.do]
    return Row(
        order,
        label=order.label,
        subject=description.subject(given),
        target=str(given.get("target") or ""),
        rival=str(given.get("faction") or ""),
        throws=in_brief.throws(given, events),
        outcome=in_brief.outcome(order, events),
        deadly=any(in_brief.blows(events)),
        lies=bool(in_brief.lies_in(events)),
    )


def _gist(key: str, step: Step, events: Sequence[Json]) -> str:
    if key == "pay":
        return terms.coins(sum(each["coins"] for each in having(events, "income")))
    if silent := [event["to"] for event in events if event["code"] == "guards_kept"]:
        return say("%(what)s: %(names)s", what=_("Sent no orders"), names=listed(silent))
    if key == "start":
        return ""
    texts = [line.text for line in step.lines if not line.faces]
    if len(texts) < 2:
        return texts[0] if texts else ""
    return say("%(first)s (+%(more)s)", first=texts[0], more=len(texts) - 1)
