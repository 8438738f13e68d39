"""What the rulings that change the world have in common."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Literal

from factions.rules.play import Play
from factions.rules.refusals import Refusal, Why
from factions.rules.shapes import Shape, Typed
from factions.rules.world import Character, Notebook, Sponsor
from gm.contract.matching import find

What = Literal["character", "sponsor", "notebook"]
Moment = Literal["first", "before_gathering", "after_pay", "last"]


class Edit(Shape):
    @property
    def moment(self) -> Moment:
        """When the ruling takes effect: after every roll if it can, so that no die changes."""
        return "after_pay"

    @abstractmethod
    def apply(self, play: Play) -> None:
        """Change the world and tell whom it concerns, or raise Refusal for what cannot be done."""


class Naming(Shape):
    """Names one thing in the world."""

    what: What
    code: Typed

    def subject(self, play: Play) -> Character | Sponsor | Notebook:
        found: Character | Sponsor | Notebook | None
        if self.what == "notebook":
            found = play.world.notebooks.get(find(self.code, play.world.notebooks) or "")
        else:
            found = play.world.bearer(self.code)
        if found is None or isinstance(found, Sponsor) != (self.what == "sponsor"):
            raise Refusal(Why.NOT_THERE, "code", code=self.code)
        in_play(play, found.faction, "code")
        return found


def in_play(play: Play, typed: str, field: str = "faction") -> str:
    """The name of a faction that is in the game."""
    name = find(typed, play.world.factions)
    if name is None:
        raise Refusal(Why.NOT_THERE, field, code=typed)
    if play.world.factions[name].out:
        raise Refusal(Why.FACTION_OUT, field, faction=name)
    return name


def character(play: Play, typed: str, field: str) -> Character:
    found = play.character(typed)
    if found is None:
        raise Refusal(Why.NOT_THERE, field, code=typed)
    return found


def check_unused(text: str, used: Iterable[str], field: str) -> None:
    if text and (taken := find(text, used)):
        raise Refusal(Why.IN_USE, field, code=taken)
