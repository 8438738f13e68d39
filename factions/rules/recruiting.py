"""Recruiting (4)."""

from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import Field

from factions.rules.classes import CLASSES, Class, ClassTable
from factions.rules.order import Act, Order
from factions.rules.refusals import Refusal, Why

#: Who recruits whom, and the lowest face that succeeds.
RECRUITS: Mapping[Class, Mapping[Class, int]] = {
    "gopokid": {"gopokid": 6},
    "supporter": {"supporter": 6, "fighter": 6},
    "follower": {"follower": 4},
    "bandit": {"bandit": 6, "gopokid": 5},
    "fighter": {"supporter": 6, "fighter": 6},
    "engineer": {},
    "analyst": dict.fromkeys(CLASSES, 4),
}


class Recruit(Order):
    rule = "4"
    solo = True
    may_stand = True

    do: Literal["recruit"] = "recruit"
    class_: Class = Field(alias="class")

    @property
    def subject(self) -> str:
        return self.class_

    def check_group(self, group: Sequence[Class], table: ClassTable) -> None:
        super().check_group(group, table)
        if self.class_ not in RECRUITS[group[0]]:
            raise Refusal(Why.CANNOT_RECRUIT, "class", recruiter=group[0])

    def carry_out(self, act: Act) -> None:
        price = act.world.settings.classes[self.class_].price
        coins = act.world.factions[act.faction].coins
        if coins < price:
            raise Refusal(Why.TOO_FEW_COINS, "class", price=price, coins=coins)
        needed = RECRUITS[act.group[0].class_][self.class_]
        (face,) = act.play.roll(act.key, 1)
        act.tell("own_dice", faces=[face])
        if face < needed:
            act.tell("nobody_recruited", needed=needed)
            return
        act.play.pay(act.faction, -price)
        recruit = act.play.enlist(act.key, act.faction, self.class_)
        act.tell("recruited", code=recruit.code, name=recruit.name, price=price)
