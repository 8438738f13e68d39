"""The rulings by which a game sounds like the GM's own: his lists, and his words for a lie."""

from dataclasses import asdict
from itertools import groupby, pairwise
from typing import Literal

from pydantic import Field

from factions.limits import MAX_OWN_LIST
from factions.rules.checking import require
from factions.rules.events import Event, Listed
from factions.rules.play import Play
from factions.rules.refusals import Refusal, Why
from factions.rules.rulings.edit import Edit, Moment
from factions.rules.shapes import Named, Typed
from factions.rules.world import Lead, Listing, Sort
from gm.contract.matching import find, fold

#: What the dice can lie about.
LieTopic = Literal["culprit", "name", "faction", "notebook"]


class ChangeList(Edit):
    """An input of one turn, so that no earlier one changes and no later one stores the list again."""

    do: Literal["list"] = "list"
    sort: Sort
    added: tuple[Named, ...] = Field((), max_length=MAX_OWN_LIST)
    struck: tuple[Typed, ...] = Field((), max_length=MAX_OWN_LIST)
    #: Made once the turn had closed, so nothing in that turn is dealt by it.
    late: bool = False

    @property
    def moment(self) -> Moment:
        return "last" if self.late else "first"

    def listing(self, turn: int) -> Listing:
        return Listing(turn, self.sort, tuple(filter(None, self.added)), self.struck)

    def apply(self, play: Play) -> None:
        play.world.listings.append(self.listing(play.world.turn))


class Reword(Edit):
    """The faction hears this lie in other words, as if the dice had brought those, and ever after (9.6)."""

    do: Literal["reword"] = "reword"
    faction: Typed
    what: LieTopic
    about: Typed
    value: Typed = ""
    #: The false code, name or faction that is told instead.
    text: Named

    @property
    def moment(self) -> Moment:
        return "last"

    def apply(self, play: Play) -> None:
        world = play.world
        told = [lead for lead in world.leads if self._is(lead)]
        if not any(lead.turn == world.turn for lead in told):
            raise Refusal(Why.NO_SUCH_LIE, "about")
        if self.what != "notebook" and told[0].turn < world.turn:
            raise Refusal(Why.LIE_TOLD_BEFORE, "about", turn=told[0].turn)
        change = {"about" if self.what == "notebook" else "value": self._checked(play)}
        # The same question may have been asked twice, in two spellings.
        now = {(each.what, each.about, each.value) for each in told if each.turn == world.turn}
        world.leads = [
            Lead(**asdict(each) | change) if each.turn == world.turn and self._is(each) else each
            for each in world.leads
        ]
        for lead, note in pairwise(play.events):
            if note.code == "lie" and lead.to == self.faction and _said(note) in now:
                lead.data, note.data = lead.data | change, note.data | change
        if self.what == "notebook":
            _sort_notebook_uses(play)

    def _is(self, lead: Lead) -> bool:
        said = (lead.faction, lead.what, fold(lead.about), lead.value)
        return lead.lie and said == (self.faction, self.what, fold(self.about), self.value)

    def _checked(self, play: Play) -> str:
        require(self.text, "text")
        if self.what == "faction":
            subject, named = play.character(self.about), find(self.text, play.world.factions)
            if named is None or named in (self.faction, subject and subject.faction):
                raise Refusal(Why.NO_FALSE_FACTION, "text")
            return named
        if not play.invent.is_free(self.text):
            raise Refusal(Why.IN_USE, "text", code=self.text)
        return play.invent.reserve(self.text)


def _said(event: Event) -> tuple[str, str, str]:
    return event.data["what"], event.data["about"], event.data["value"]


def _sort_notebook_uses(play: Play) -> None:
    """Each order tells them sorted by code, so one that is out of place would be the false one (9.1)."""

    def order_of_use(event: Event) -> Listed | None:
        return event.during if event.code in ("lead", "lie") and event.data["what"] == "notebook" else None

    play.events = [
        event
        for order, run in groupby(play.events, order_of_use)
        for event in (sorted(run, key=lambda each: each.data["about"]) if order else run)
    ]
