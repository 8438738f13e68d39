"""Guards (6)."""

from collections.abc import Sequence
from typing import Literal

from factions.rules.checking import Check
from factions.rules.order import Act, Order
from factions.rules.play import Play
from factions.rules.refusals import Refusal, Why
from factions.rules.shapes import Typed
from factions.rules.view import Member
from factions.rules.world import Character
from gm.contract.matching import fold
from gm.contract.rules import Json


class Guard(Order):
    rule = "6"
    step = "guard"
    may_stand = True

    do: Literal["guard"] = "guard"
    target: Typed = ""
    captives: bool = False

    @property
    def subject(self) -> str:
        return self.target

    def check(self, check: Check, group: Sequence[Member]) -> None:
        if bool(fold(self.target)) == self.captives:
            raise Refusal(Why.WARD_OR_CAPTIVES, "target")

    def lasting(self) -> "Guard":
        """Guards stay at their posts without being told to, and whatever their losses (2.5, 2.6)."""
        return Guard(by=self.by, target="" if self.captives else self.target, captives=self.captives)

    def carry_out(self, act: Act) -> None:
        """The order is among the faction's kept ones by now, and that is where `guards_of` looks."""


def guards_of(play: Play, ward: Character) -> list[Character]:
    """Those who would fight for the ward now. A captive has only his holder's guards (6, 7.1)."""
    factions = [play.world.factions[ward.holder]] if ward.holder else play.world.playing()
    posts = (order for faction in factions for order in faction.kept if order["do"] == "guard")
    codes = [code for post in posts if _covers(post, ward) for code in post["by"]]
    if ward.holder:
        codes += play.takers.get(ward.code, ())
    return play.still_free(code for code in dict.fromkeys(codes) if code != ward.code)


def _covers(post: Json, ward: Character) -> bool:
    return ward.holder is not None if post["captives"] else fold(post["target"]) in map(fold, ward.codes)
