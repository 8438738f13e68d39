"""All of a turn's rulings: reading them, handing each to its step, and noting those that cannot apply."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from dice import SIDES, Key
from factions.rules.overrides import Overrides
from factions.rules.play import Play
from factions.rules.refusals import Refusal, Why
from factions.rules.rulings.adding import AddCharacters, AddNotebook, AddSponsors, Coins
from factions.rules.rulings.edit import Edit, Moment
from factions.rules.rulings.evidence import AddCrime, AddLead, Withhold, judge
from factions.rules.rulings.fates import Capture, Free, Kill, Move
from factions.rules.rulings.joining import Join
from factions.rules.rulings.orders import Overrule, Slot
from factions.rules.rulings.own_names import ChangeList, Reword
from factions.rules.rulings.position import Position
from factions.rules.rulings.renaming import Rename
from factions.rules.shapes import Shape, Typed
from factions.rules.view import View
from factions.rules.world import World


class End(Shape):
    do: Literal["end"] = "end"
    #: Seat numbers.
    winners: tuple[int, ...]


class SetFaces(Shape):
    do: Literal["faces"] = "faces"
    key: Key = Field(min_length=2)
    faces: tuple[Annotated[int, Field(ge=1, le=SIDES)], ...]


class SetInitiative(Shape):
    do: Literal["initiative"] = "initiative"
    factions: tuple[Typed, ...]


AnyRuling = Annotated[
    End
    | SetFaces
    | SetInitiative
    | Overrule
    | Coins
    | AddCharacters
    | AddSponsors
    | AddNotebook
    | Kill
    | Free
    | Move
    | Capture
    | Rename
    | AddCrime
    | AddLead
    | Withhold
    | Reword
    | ChangeList
    | Position
    | Join,
    Field(discriminator="do"),
]
RULING: TypeAdapter[AnyRuling] = TypeAdapter(AnyRuling)


class TurnRulings:
    """A turn's rulings. One that cannot apply is marked void: another, or a die, may have made it so."""

    def __init__(self, rulings: Sequence[AnyRuling] = ()) -> None:
        self._rulings = rulings
        #: Why each void ruling is void, by its place in the list.
        self.void: dict[int, Refusal] = {}
        self._done: set[int] = set()

    def overrides(self, world: World) -> Overrides:
        """The dice, the initiative and the ending. Of two rulings on one of them, the later holds."""
        names = {faction.seat: faction.name for faction in world.factions.values()}
        faces, initiative, winners = {}, None, None
        for place, ruling in enumerate(self._rulings):
            if isinstance(ruling, SetFaces) and place not in self.void:
                faces[ruling.key] = ruling.faces
            elif isinstance(ruling, End):
                winners = [names[seat] for seat in ruling.winners if seat in names]
            elif isinstance(ruling, SetInitiative):
                if world.turn and sorted(ruling.factions) == sorted(each.name for each in world.playing()):
                    initiative = ruling.factions
                else:
                    self.void[place] = Refusal(Why.WRONG_INITIATIVE, "factions")
        return Overrides(initiative, faces, winners=winners)

    def refuse_faces(self, key: Key, rolled: int) -> None:
        for place, ruling in enumerate(self._rulings):
            if isinstance(ruling, SetFaces) and ruling.key == key and len(ruling.faces) != rolled:
                self.void[place] = Refusal(Why.WRONG_POOL, "faces", rolled=rolled, given=len(ruling.faces))

    def overrule(self, view: View, slots: list[Slot], receiver: str | None) -> list[Slot]:
        for place, ruling in enumerate(self._rulings):
            if isinstance(ruling, Overrule) and ruling.faction == view.name:
                with self._trying(place):
                    slots = ruling.applied(view, slots, receiver)
        return slots

    def edit(self, play: Play, moment: Moment) -> None:
        leads = {}
        for place, ruling in enumerate(self._rulings):
            if isinstance(ruling, Edit) and ruling.moment == moment:
                with self._trying(place):
                    ruling.apply(play)
                    if isinstance(ruling, AddLead):
                        leads[place] = play.world.leads[-1], play.events[-1]
        for place, (lead, told) in leads.items():
            with self._trying(place):
                judge(play, lead, told)

    def close(self, play: Play) -> None:
        """Void the rulings whose roll or faction never came up."""
        rolled = {tuple(event.data["key"]) for event in play.events if event.code == "roll"}
        for place, ruling in enumerate(self._rulings):
            if isinstance(ruling, SetFaces) and ruling.key not in rolled:
                self.void.setdefault(place, Refusal(Why.NO_SUCH_ROLL, "faces"))
            elif isinstance(ruling, Overrule) and place not in self._done:
                self.void[place] = Refusal(Why.NO_SUCH_ORDER, "do")

    @contextmanager
    def _trying(self, place: int) -> Iterator[None]:
        # A turn is played again if some faces do not fit, and the first try's verdict may not hold.
        self.void.pop(place, None)
        self._done.add(place)
        try:
            yield
        except Refusal as refusal:
            self.void[place] = refusal
