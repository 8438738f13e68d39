"""Rulings that add a crime, and add or withhold a lead."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from factions.limits import MAX_CULPRITS
from factions.rules.checking import require
from factions.rules.events import Event
from factions.rules.play import Play
from factions.rules.refusals import Refusal, Why
from factions.rules.rulings.edit import Edit, Moment, character, in_play
from factions.rules.shapes import Typed
from factions.rules.truth import is_true
from factions.rules.world import Lead, Offence, Topic
from gm.contract.matching import find

GivenTopic = Literal[
    "name",
    "faction",
    "class",
    "culprit",
    "suspect",
    "sponsor",
    "robbery",
    "murder",
    "notebook",
    "neutralised",
]
#: The topics that say something more than that their subject is one.
VALUED = ("name", "faction", "class", "culprit", "sponsor", "neutralised")


class AddCrime(Edit):
    """It is only a trace for inquests to find: nobody dies of it."""

    do: Literal["crime"] = "crime"
    offence: Offence
    #: Anybody's code, or a new one for a civilian.
    victim: Typed
    culprits: tuple[Typed, ...] = Field(min_length=1, max_length=MAX_CULPRITS)
    notebook: bool = False
    #: Whether those who gather information this turn can find the crime.
    fresh: bool = False

    @property
    def moment(self) -> Moment:
        return "before_gathering" if self.fresh else "after_pay"

    def apply(self, play: Play) -> None:
        require(self.victim, "victim")
        culprits = dict.fromkeys(character(play, code, "culprits") for code in self.culprits)
        victim = play.world.bearer(self.victim)
        if victim is None and self.offence == "neutralised":
            raise Refusal(Why.NOT_THERE, "victim", code=self.victim)
        code = victim.code if victim else play.invent.reserve(self.victim)
        play.commit(self.offence, code, culprits, victim.faction if victim else None, self.notebook)


class AddLead(Edit):
    """It is given as true, and `judge` says otherwise once the later rulings have had their effect."""

    do: Literal["lead"] = "lead"
    faction: Typed
    what: GivenTopic
    about: Typed
    value: Typed = ""
    confirmed: bool = False

    def apply(self, play: Play) -> None:
        world, reader = play.world, in_play(play, self.faction)
        about, value = self.about, self.value if self.what in VALUED else ""
        require(about, "about")
        if self.what in VALUED:
            require(value, "value")
        if self.what == "sponsor":
            about = _one_of(about, list(world.factions), "about")
        elif self.what in ("faction", "neutralised", "class"):
            known = world.settings.classes if self.what == "class" else world.factions
            value = _one_of(value, list(known), "value")
        for text in (about, value):
            play.invent.reserve(text)
        play.give(Lead(reader, world.turn, "gm", self.what, about, value, self.confirmed))


def judge(play: Play, lead: Lead, told: Event) -> None:
    """Mark the GM's lead as a lie if it is one. A confirmed one is taken back instead, with Refusal."""
    leads, events = play.world.leads, play.events
    if is_true(play.world, lead.faction, lead.what, lead.about, lead.value):
        return
    # By identity: the same lead may have been ruled twice.
    place = next(place for place, each in enumerate(leads) if each is lead)
    at = next(at for at, each in enumerate(events) if each is told)
    if lead.confirmed:
        del leads[place], events[at]
        raise Refusal(Why.CONFIRMED_LIE, "confirmed")
    leads[place] = replace(lead, lie=True)
    note = {"what": lead.what, "about": lead.about, "value": lead.value}
    events.insert(at + 1, Event("lie", note, told.step, told.during))


def _one_of(typed: str, known: list[str], field: str) -> str:
    found = find(typed, known)
    if found is None:
        raise Refusal(Why.NOT_THERE, field, code=typed)
    return found


class Withhold(Edit):
    """The faction never gets this lead, and its report reads as if the dice had not brought it."""

    do: Literal["withhold"] = "withhold"
    faction: Typed
    what: Topic
    about: Typed
    value: Typed = ""

    @property
    def moment(self) -> Moment:
        return "last"

    def apply(self, play: Play) -> None:
        world, wanted = play.world, (play.world.turn, self.faction, self.what, self.about, self.value)
        kept = [
            each
            for each in world.leads
            if (each.turn, each.faction, each.what, each.about, each.value) != wanted
        ]
        if len(kept) == len(world.leads):
            raise Refusal(Why.NO_SUCH_LEAD, "about")
        world.leads = kept
        told = {"what": self.what, "about": self.about, "value": self.value}
        for place in reversed(range(len(play.events))):
            event = play.events[place]
            if (event.code, event.to) == ("lead", self.faction) and event.data.items() >= told.items():
                note = {"faction": self.faction, **event.data}
                play.events[place] = Event("withheld", note, event.step, event.during)
                self._cover(play.events, place)

    def _cover(self, events: list[Event], place: int) -> None:
        """An order that is left with nothing to tell says so, as it would have."""
        step, during = events[place].step, events[place].during
        if during and during.faction == self.faction:
            told = [event for event in events if event.during == during and event.to == self.faction]
            if all(event.code == "order" for event in told):
                end = events.index(told[-1])
                events.insert(end, Event("nothing_learned", {}, step, during, self.faction))
