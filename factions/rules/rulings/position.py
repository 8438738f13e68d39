"""The ruling that moves a game in: all that some factions have at the start, as a list of other rulings."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from factions.limits import MAX_CULPRITS, MAX_STEPS
from factions.rules.play import Play
from factions.rules.refusals import Refusal, Why
from factions.rules.rulings.adding import AddCharacters, Adding, AddNotebook, AddSponsors, Coins
from factions.rules.rulings.edit import Edit, Moment, character, check_unused, in_play
from factions.rules.rulings.evidence import AddCrime, AddLead, judge
from factions.rules.rulings.fates import Capture, Kill
from factions.rules.shapes import Named, Typed
from factions.rules.world import Notebook
from gm.contract.limits import MAX_SEATS
from gm.contract.matching import texts_in


class HideNotebook(Edit):
    """A new notebook that was hidden earlier, by people who may have died since (8.7)."""

    do: Literal["hide_notebook"] = "hide_notebook"
    hiders: tuple[Typed, ...] = Field(min_length=1, max_length=MAX_CULPRITS)
    code: Named = ""

    def apply(self, play: Play) -> None:
        hiders = list(dict.fromkeys(character(play, code, "hiders") for code in self.hiders))
        faction = hiders[0].faction
        for hider in hiders:
            if hider.holder or hider.faction != faction:
                raise Refusal(Why.NO_HIDER, "hiders", code=hider.code)
        check_unused(self.code, play.world.notebooks, "code")
        label = self.code or play.invent.notebook_id((faction, "ruling"))
        play.world.notebooks[label] = Notebook(label, faction, None, tuple(each.code for each in hiders))


def _single(step: Edit) -> Edit:
    """Or the limit on steps would not bound what a position adds."""
    if isinstance(step, Adding) and step.number > 1:
        raise ValueError("a step adds one character or sponsor")
    return step


Step = Coins | AddCharacters | AddSponsors | Kill | Capture | AddNotebook | HideNotebook | AddCrime | AddLead


class Position(Edit):
    """For the set-up alone. The factions lose what their foundings gave, and the steps then run in order."""

    do: Literal["position"] = "position"
    factions: tuple[Typed, ...] = Field(min_length=1, max_length=MAX_SEATS)
    steps: tuple[Annotated[Step, Field(discriminator="do"), AfterValidator(_single)], ...] = Field(
        max_length=MAX_STEPS
    )

    @property
    def moment(self) -> Moment:
        """First, so that the set-up's other rulings build on it even if it was made after them."""
        return "before_gathering"

    def apply(self, play: Play) -> None:
        for place, refusal in self.build(play).items():
            raise Refusal(refusal.why, "steps", **refusal.data, step=place)
        for name in self.factions:
            if not play.world.free(in_play(play, name)):
                raise Refusal(Why.NOBODY_FREE, "factions", faction=name)

    def build(self, play: Play) -> dict[int, Refusal]:
        """Run every step, and give the refusals by their steps' places."""
        if play.world.turn:
            raise Refusal(Why.SET_UP_ONLY, "do")
        _empty(play, {in_play(play, name, "factions") for name in self.factions})
        # A name that is drawn for one step must not be one that a later step gives.
        for text in texts_in(self.model_dump()):
            play.invent.reserve(text)
        refused, leads = {}, {}
        for place, step in enumerate(self.steps):
            try:
                step.apply(play)
                if isinstance(step, AddLead):
                    leads[place] = play.world.leads[-1], play.events[-1]
            except Refusal as refusal:
                refused[place] = refusal
        for place, (lead, told) in leads.items():
            try:
                judge(play, lead, told)
            except Refusal as refusal:
                refused[place] = refusal
        return refused


def _empty(play: Play, names: set[str]) -> None:
    world = play.world
    world.characters = {code: each for code, each in world.characters.items() if each.faction not in names}
    world.sponsors = {code: each for code, each in world.sponsors.items() if each.faction not in names}
    world.notebooks = {label: each for label, each in world.notebooks.items() if each.faction not in names}
    play.index()
