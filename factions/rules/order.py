"""What every order has: a shape, a check against the faction's view, and an effect on the world."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from pydantic import Field

from dice import Faces, Key
from factions.rules.checking import Check, require
from factions.rules.classes import Class, ClassTable, Skill, pool
from factions.rules.events import Notice, Step
from factions.rules.play import Play
from factions.rules.refusals import Refusal, Why
from factions.rules.shapes import Shape, Typed
from factions.rules.view import Member, View
from factions.rules.world import Character, World


@dataclass(frozen=True, slots=True)
class Act:
    """An order that has come up, with those of its group who carry it out."""

    play: Play
    faction: str
    group: Sequence[Character]
    key: Key

    @property
    def world(self) -> World:
        return self.play.world

    def roll(self, skill: Skill, bonus: int = 0, against: str = "") -> Faces:
        size = pool(self.world.settings.classes, (member.class_ for member in self.group), skill)
        return self.play.roll(against_key(self.key, against), size, bonus, against)

    def tell(self, code: Notice, /, **data: Any) -> None:
        self.play.tell(self.faction, code, **data)


def against_key(key: Key, culprit: str) -> Key:
    """The key of an order's roll: its own, or in an inquest one for each culprit."""
    return (*key, "against", culprit) if culprit else key


class Order(Shape):
    #: The section of the rulebook.
    rule: ClassVar[str]
    step: ClassVar[Step] = "act"
    #: The dice that the group pools, if it rolls any.
    skill: ClassVar[Skill | None] = None
    #: Whether exactly one character carries the order out.
    solo: ClassVar[bool] = False
    #: Whether the order may be marked `standing` (2.7).
    may_stand: ClassVar[bool] = False

    do: str
    by: tuple[Typed, ...] = ()
    despite_losses: bool = False
    #: Given again every turn until it is changed. Left out when false, as in turns stored without it.
    standing: bool = Field(default=False, exclude_if=lambda standing: not standing)

    @property
    def subject(self) -> str:
        """What the order is aimed at, which goes into the key of its dice."""
        return ""

    def check_group(self, group: Sequence[Class], table: ClassTable) -> None:
        """Raise Refusal unless these classes are a legal group. Asked again after losses (2.5)."""
        if not group:
            raise Refusal(Why.NOBODY)
        if self.solo and len(group) > 1:
            raise Refusal(Why.ONE_ONLY)
        if self.skill and not pool(table, group, self.skill):
            raise Refusal(Why.NO_DICE, skill=self.skill)

    def check(self, check: Check, group: Sequence[Member]) -> None:
        """Raise Refusal unless the rest of the order is legal, as far as the faction can know."""

    def lasting(self) -> "Order | None":
        """The order as it goes on next turn, if it does (2.6, 2.7)."""
        return self if self.standing and self.may_stand else None

    def fulfilled(self, view: View, removed: Collection[str]) -> Why | None:
        """Why the order need stand no longer, given the view as a turn ends (2.7).

        `removed` are the sponsors that the faction has neutralised in that turn, as it named them.
        """
        return None

    @abstractmethod
    def carry_out(self, act: Act) -> None:
        """Change the world, or raise Refusal, before changing anything, to cancel the order."""


class Aimed(Order):
    """An order that names a code. Any code may be typed, and nothing says whether it exists (2.2)."""

    target: Typed

    @property
    def subject(self) -> str:
        return self.target

    def check(self, check: Check, group: Sequence[Member]) -> None:
        require(self.target, "target")
