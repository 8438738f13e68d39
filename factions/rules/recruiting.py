"""Recruiting (4)."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from factions.rules.checking import Check, require_class, require_open
from factions.rules.classes import Class, ClassTable, face_needed, recruitable
from factions.rules.order import Act, Order
from factions.rules.refusals import Refusal, Why
from factions.rules.shapes import Typed
from factions.rules.view import Member


class Recruit(Order):
    rule = "4"
    solo = True
    may_stand = True

    do: Literal["recruit"] = "recruit"
    class_: Typed = Field(alias="class")

    @property
    def subject(self) -> str:
        return self.class_

    def check_group(self, group: Sequence[Class], table: ClassTable) -> None:
        super().check_group(group, table)
        require_class(table, self.class_, "class")
        if not face_needed(table, group[0], self.class_):
            raise Refusal(Why.CANNOT_RECRUIT, "class", recruiter=group[0])

    def check(self, check: Check, group: Sequence[Member]) -> None:
        require_open(check.view.settings.classes, self.class_, check.view.kind, "class")

    def carry_out(self, act: Act) -> None:
        table, faction = act.world.settings.classes, act.world.factions[act.faction]
        price, coins = table[self.class_].price, faction.coins
        if coins < price:
            raise Refusal(Why.TOO_FEW_COINS, "class", price=price, coins=coins)
        needed = recruitable(table, act.group[0].class_, faction.kind)[self.class_]
        (face,) = act.play.roll(act.key, 1)
        act.tell("own_dice", faces=[face])
        if face < needed:
            act.tell("nobody_recruited", needed=needed)
            return
        act.play.pay(act.faction, -price)
        recruit = act.play.enlist(act.key, act.faction, self.class_)
        act.tell("recruited", code=recruit.code, name=recruit.name, price=price)
