"""Who and what a plan leaves spare, and the groups that a suggestion may make of them."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from factions.advice import plans
from factions.advice.risks import Raid, Risk
from factions.limits import MAX_ORDERS
from factions.rules.classes import Class, Skill, Stats, all_are, pool
from factions.rules.plan import ORDER, check_order
from factions.rules.quotas import Quota
from factions.rules.view import Member, View
from gm.contract.matching import fold
from gm.contract.rules import Json

#: A group is filled up to so many dice. Beyond that, two questions tell more than a larger pool for one.
ENOUGH_DICE = 8
#: A fight is suggested only with at least this chance against the known or a middling defender.
LIKELY = Fraction(2, 3)
#: The most people that a suggested fight may cost on average. A rescue also brings one back.
ATTACK_LOSSES, RESCUE_LOSSES = Fraction(1, 2), Fraction(1)


class Spare:
    def __init__(self, view: View, plan: Json) -> None:
        self.orders: list[Json] = list(plan["orders"])
        #: Without what the plan's deals give away.
        self.view = plans.after_deals(view, self.orders)
        self.table = view.settings.classes
        self.idle = plans.idle(view, self.orders)
        self.carriers = [code for code in plans.carriers(view, self.orders) if code]
        self._check, self._quota = plans.checked(view, plan), Quota(view)
        self._aims = {_aim(order) for order in self.orders}
        for order in self.orders:
            self._quota.take(ORDER.validate_python(order))

    def take(self, order: Json) -> Json | None:
        """Add the order if the rules allow it, and return it as it would be stored."""
        shaped, place = ORDER.validate_python(order), len(self.orders)
        if place >= MAX_ORDERS or self._quota.take(shaped) or check_order(self._check, shaped, place).refusal:
            return None
        stored = shaped.model_dump(mode="json")
        self.orders.append(stored)
        self._aims.add(_aim(stored))
        self.idle = [member for member in self.idle if member.code not in stored["by"]]
        return stored

    def has(self, do: str, aim: str = "") -> bool:
        """Whether the plan has an order of this kind with this target."""
        return (do, fold(aim)) in self._aims

    def stats(self, member: Member) -> Stats:
        return self.table[member.class_]

    @property
    def coins(self) -> int:
        hired = (order["class"] for order in self.orders if order["do"] == "recruit")
        return self.view.coins - sum(self.table[class_].price for class_ in hired)

    @property
    def empty_handed(self) -> list[Member]:
        """The idle who carry no notebook, which a trail or a fight would put at risk."""
        return [member for member in self.idle if member.code not in self.carriers]

    @property
    def writers(self) -> list[Member]:
        """An idle carrier of a notebook, if there is one."""
        return [member for member in self.idle if member.code in self.carriers][:1]

    def least_missed(self, among: Sequence[Member]) -> list[Member]:
        """Whoever has least else to do, if anybody: the best defender of the worst investigators."""

        def missed(member: Member) -> tuple[int, ...]:
            stats = self.stats(member)
            return member.code in self.carriers, stats.investigation, -stats.defence_dice

        return sorted(among, key=missed)[:1]

    def ablest(self, skill: Skill, among: Sequence[Member], enough: int = ENOUGH_DICE) -> list[Member]:
        """The fewest who have enough dice between them, or else all who have any."""
        able = (member for member in among if getattr(self.stats(member), skill))
        ranked = sorted(
            able, key=lambda each: (-getattr(self.stats(each), skill), each.code in self.carriers)
        )
        return _first(ranked, lambda classes: pool(self.table, classes, skill) >= enough) or ranked

    def raiders(self, known: Class | None = None, rescue: bool = False) -> list[Member]:
        """The smallest group that is likely to win with few losses, if any is."""

        def safest(member: Member) -> tuple[int, ...]:
            stats = self.stats(member)
            return "support" in stats.traits, "safe" not in stats.traits, -stats.force, stats.price

        def will_do(classes: list[Class]) -> bool:
            exposed = sum("safe" not in self.table[class_].traits for class_ in classes)
            # To lose the last free character is to lose the game (10.1).
            if exposed == len(self.view.free) or all_are("support", self.table, classes):
                return False
            risk = self._likeliest(classes, known, rescue)
            return risk.win >= LIKELY and risk.losses <= (RESCUE_LOSSES if rescue else ATTACK_LOSSES)

        able = (member for member in self.empty_handed if self.stats(member).force)
        return _first(sorted(able, key=safest)[:ENOUGH_DICE], will_do)

    def _likeliest(self, classes: list[Class], known: Class | None, rescue: bool) -> Risk:
        risks = Raid(self.table, classes, "kill", rescue).risks(pool(self.table, classes, "force"), known)
        return next(risk for risk in risks if risk.against in ("known", "middling"))


def _first(ranked: list[Member], will_do: Callable[[list[Class]], bool]) -> list[Member]:
    """The shortest start of the list that will do; nobody if none will."""
    starts = (ranked[:size] for size in range(1, len(ranked) + 1))
    return next((group for group in starts if will_do([member.class_ for member in group])), [])


def _aim(order: Json) -> tuple[str, str]:
    return order["do"], fold(order.get("target") or order.get("name") or order.get("faction") or "")
