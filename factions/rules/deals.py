"""Deals between factions: gifts of coins, and captives let go or handed over (12)."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from factions.limits import MAX_PURSE
from factions.rules.checking import Check, require
from factions.rules.classes import Class, ClassTable
from factions.rules.order import Act, Order
from factions.rules.refusals import Refusal, Why
from factions.rules.shapes import Typed
from factions.rules.view import Member
from factions.rules.world import Character
from gm.contract.matching import find


class Deal(Order):
    """Deals come before anybody acts, so one that passes the check is never cancelled by the rules."""

    step = "pass"

    def check_group(self, group: Sequence[Class], table: ClassTable) -> None:
        if group:
            raise Refusal(Why.DEAL_IS_NO_ACTION)

    def check(self, check: Check, group: Sequence[Member]) -> None:
        if not check.view.settings.deals:
            raise Refusal(Why.NO_DEALS, "do")


class Give(Deal):
    rule = "12.1"

    do: Literal["give"] = "give"
    # Less than a coin is left for the check to reject.
    coins: int = Field(strict=True, ge=-MAX_PURSE, le=MAX_PURSE)
    to_faction: Typed

    @property
    def subject(self) -> str:
        return self.to_faction

    def check(self, check: Check, group: Sequence[Member]) -> None:
        super().check(check, group)
        check.rival(self.to_faction, "to_faction")
        if self.coins < 1:
            raise Refusal(Why.EMPTY_GIFT, "coins")
        if self.coins > check.coins:
            raise Refusal(Why.GIFT_TOO_LARGE, "coins", coins=check.coins)
        check.coins -= self.coins

    def carry_out(self, act: Act) -> None:
        recipient = _party(act, self.to_faction)
        act.play.pay(act.faction, -self.coins)
        act.play.pay(recipient, self.coins)
        # Neither is told a total, which would show whose gift came first.
        act.tell("coins_given", faction=recipient, coins=self.coins)
        act.play.tell(recipient, "coins_received", faction=act.faction, coins=self.coins)


class CaptiveDeal(Deal):
    target: Typed

    @property
    def subject(self) -> str:
        return self.target

    def check(self, check: Check, group: Sequence[Member]) -> None:
        super().check(check, group)
        require(self.target, "target")
        check.captive(self.target)

    def _captive(self, act: Act) -> Character:
        captive = act.play.character(self.target)
        assert captive is not None
        return captive


class Release(CaptiveDeal):
    rule = "12.2"

    do: Literal["release"] = "release"

    def check(self, check: Check, group: Sequence[Member]) -> None:
        super().check(check, group)
        check.part_with(self.target)

    def carry_out(self, act: Act) -> None:
        _release(act, self._captive(act))


class HandOver(CaptiveDeal):
    rule = "12.3"

    do: Literal["hand_over"] = "hand_over"
    to_faction: Typed

    def check(self, check: Check, group: Sequence[Member]) -> None:
        super().check(check, group)
        check.rival(self.to_faction, "to_faction")
        check.part_with(self.target)

    def carry_out(self, act: Act) -> None:
        captive, holder = self._captive(act), _party(act, self.to_faction)
        if holder == captive.faction:
            _release(act, captive)
            return
        act.play.change(captive, holder=holder)
        act.tell("captive_handed_over", code=captive.code, faction=holder)
        act.play.tell(holder, "captive_received", code=captive.code, faction=act.faction)
        act.play.confirm(holder, self.do, "faction", captive.code, captive.faction)


def _release(act: Act, captive: Character) -> None:
    act.play.change(captive, holder=None)
    act.tell("captive_released", code=captive.code, faction=captive.faction)
    act.play.tell(captive.faction, "member_released", code=captive.code, faction=act.faction)


def _party(act: Act, typed: str) -> str:
    name = find(typed, act.world.factions)
    assert name is not None
    return name
