"""A faction's report, arranged for reading."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import get_args

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from factions.rules.events import News
from factions.wording import terms
from factions.wording.events import word_event
from factions.wording.leads import under_its_subject
from factions.wording.orders import WordedOrder, rescued, word_result
from factions.wording.subjects import Subject, subject_of
from factions.wording.text import Line
from gm.contract.rules import Json


@dataclass
class Item:
    """A line of a report with the face of whom it is about."""

    line: Line
    subject: Subject
    #: For one of the faction's own who died or was taken, what stands under his code.
    fate: str = ""


@dataclass
class Card:
    """The new leads on one subject that are equally sure."""

    subject: Subject
    confirmed: bool
    texts: list[SafeString] = field(default_factory=list)
    #: His faction, if this report confirms it.
    side: str = ""


@dataclass
class Briefing:
    news: list[Line] = field(default_factory=list)
    losses: list[Item] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    #: The leads that no order brought. The rest are among their orders' lines.
    leads: list[Line] = field(default_factory=list)
    others: list[Item] = field(default_factory=list)
    orders: list[WordedOrder] = field(default_factory=list)
    #: On the first turn, the faction's people.
    roster: list[str] = field(default_factory=list)

    @property
    def loss_lines(self) -> list[Line]:
        return [item.line for item in self.losses]

    @property
    def other_lines(self) -> list[Line]:
        return [item.line for item in self.others]


def briefing(events: Sequence[Json], roster: Iterable[str] = ()) -> Briefing:
    """Only the `roster` shows that an attack which never came to a fight was a rescue."""
    brief = Briefing(cards=_cards(events))
    during: defaultdict[int | None, list[Line]] = defaultdict(list)
    own = [*rescued(events), *roster]
    for event in events:
        place = event["order"]
        if event["code"] == "order":
            brief.orders.append(word_result(event["data"], place, during[place], own))
            continue
        line = word_event(event["code"], event["data"])
        if event["code"] in get_args(News):
            brief.news.append(line)
        elif line.tone == "bad":
            brief.losses.append(Item(line, subject_of(event), _fate(event)))
        elif place is not None:
            during[place].append(line)
        elif event["code"] == "lead":
            brief.leads += [] if line in brief.leads else [line]
        else:
            brief.others.append(Item(line, subject_of(event)))
        if event["code"] == "start":
            brief.roster = list(map(str, event["data"]["roster"]))
    return brief


def _fate(event: Json) -> str:
    if event["code"] == "member_died":
        return str(terms.FATES[event["data"]["fate"]])
    return _("taken prisoner") if event["code"] == "member_captured" else ""


def _cards(events: Sequence[Json]) -> list[Card]:
    leads = [event for event in events if event["code"] == "lead" and event["data"]["what"] != "sponsor_lost"]
    taken = {
        event["data"]["code"] for event in events if event["code"] in ("prisoner_taken", "captive_received")
    }
    cards: dict[tuple[str, bool], Card] = {}
    for lead in leads:
        subject, told = subject_of(lead), lead["data"]
        subject = subject._replace(frame="captive") if subject.code in taken else subject
        sure = bool(told["confirmed"])
        card = cards.setdefault((subject.code or told["about"], sure), Card(subject, sure))
        if (text := under_its_subject(told["what"], told["about"], told["value"])) not in card.texts:
            card.texts.append(text)
        if sure and told["what"] == "faction":
            card.side = str(told["value"])
    # What is sure of somebody and what is not stand side by side.
    places = {about: place for place, about in enumerate(dict.fromkeys(about for about, _sure in cards))}
    return [cards[key] for key in sorted(cards, key=lambda key: (places[key[0]], not key[1]))]
