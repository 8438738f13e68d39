"""A faction's report, arranged for reading."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import get_args

from django.utils.translation import ngettext

from factions.rules.events import News
from factions.wording.events import word_event
from factions.wording.orders import WordedOrder, word_result
from factions.wording.text import Line
from gm.contract.rules import Json
from gm.wording.text import say


@dataclass
class Briefing:
    news: list[Line] = field(default_factory=list)
    losses: list[Line] = field(default_factory=list)
    leads: list[Line] = field(default_factory=list)
    others: list[Line] = field(default_factory=list)
    orders: list[WordedOrder] = field(default_factory=list)


def briefing(events: Sequence[Json]) -> Briefing:
    brief = Briefing()
    during: defaultdict[int, list[Line]] = defaultdict(list)
    leads = Counter(event["order"] for event in events if event["code"] == "lead")
    for event in events:
        place = event["order"]
        if event["code"] == "order":
            brief.orders.append(word_result(event["data"], place, during[place] + _found(leads[place])))
            continue
        line = word_event(event["code"], event["data"])
        if event["code"] in get_args(News):
            brief.news.append(line)
        elif line.tone == "bad":
            brief.losses.append(line)
        elif event["code"] == "lead":
            brief.leads += [] if line in brief.leads else [line]
        else:
            (brief.others if place is None else during[place]).append(line)
    return brief


def _found(leads: int) -> list[Line]:
    text = ngettext(
        "It brought %(number)s lead, listed above.", "It brought %(number)s leads, listed above.", leads
    )
    return [Line(say(text, number=leads), "good")] if leads else []
