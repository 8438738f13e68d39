"""The exact odds of an order, as far as its faction can know them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import prod

from dice.odds import at_least, tie
from factions.advice.dossier import Dossier
from factions.advice.risks import Risk
from factions.rules.classes import Class, pool
from factions.rules.plan import ORDERS
from factions.rules.view import View
from gm.contract.rules import Json

Figures = dict[str, Fraction]
#: An order's figures for a number of dice.
Formula = Callable[[int], Figures]


@dataclass(frozen=True)
class Odds:
    dice: int
    figures: Figures
    #: Set when these odds hold only if the target is of this faction, or if a notebook is passed in time.
    if_faction: str = ""
    if_notebook: bool = False
    #: In a rescue, `if_faction` is the target's holder and not his own faction.
    rescue: bool = False
    #: Whether the dice are rolled once for each culprit (9.3).
    per_culprit: bool = False
    #: How many orders these are the odds of, taken together.
    orders: int = 1
    #: What an attack risks. Of several, the first, since a later one may find nobody to fight.
    risks: tuple[Risk, ...] = ()


@dataclass(frozen=True)
class Attempt:
    """An order whose odds are wanted, with what its faction knows. The order may be half filled in."""

    order: Json
    view: View
    dossier: Dossier
    #: Those who have a notebook once the faction's own passes are made.
    carriers: Sequence[str | None]

    @property
    def classes(self) -> list[Class]:
        return [member.class_ for member in self.view.free if member.code in self.order["by"]]

    def pooled(self, formula: Formula, bonus: int = 0) -> list[Odds]:
        """The odds of the group's pool; none if it has no dice of its own, whatever the bonus (2.1)."""
        skill = ORDERS[self.order["do"]].skill
        if skill is None:
            raise ValueError(f"the rule of {self.order['do']} names no skill to pool")
        dice = pool(self.view.settings.classes, self.classes, skill)
        return [Odds(dice + bonus, formula(dice + bonus))] if dice else []

    def with_captives(
        self, formula: Formula, dice_each: int, target_faction: Callable[[], str | None]
    ) -> list[Odds]:
        """The odds of a pool that gains dice for each captive of the target's faction (7.2).

        `target_faction` gives that faction if it is confirmed. It is called only when there are captives,
        since it may have the dossier built.
        """
        held = Counter(captive.faction for captive in self.view.captives)
        if held and (known := target_faction()):
            return self.pooled(formula, dice_each * held[known])
        conditional = (
            replace(odds, if_faction=faction)
            for faction, number in sorted(held.items())
            for odds in self.pooled(formula, dice_each * number)
        )
        return [*self.pooled(formula), *conditional]


def together(each: Sequence[Sequence[Odds]], combine: Callable[[list[Figures]], Figures]) -> list[Odds]:
    """The odds of like orders that are rolled apart, given those of each."""
    cases = [{(odds.if_faction, odds.if_notebook): odds for odds in its} for its in each if its]
    found = []
    for condition, case in {key: odds for its in cases for key, odds in its.items()}.items():
        # An order that the condition does not concern counts with its plain odds.
        parts = [its.get(condition) or its["", False] for its in cases]
        figures = combine([odds.figures for odds in parts]) if len(parts) > 1 else case.figures
        dice = sum(odds.dice for odds in parts)
        found.append(replace(case, dice=dice, figures=figures, orders=len(parts), risks=parts[0].risks))
    return found


def any_of(chances: Iterable[Fraction]) -> Fraction:
    """The chance that at least one of these independent things happens."""
    return 1 - prod((1 - chance for chance in chances), start=Fraction(1))


def any_ten(dice: int) -> Fraction:
    return at_least(1, dice, 1)


def inquiry(size: int, lies: bool = True) -> Figures:
    """The outcomes of 9.2, which add up to 1, for a question that has a true answer."""
    even, nothing = tie(size, 8), tie(size, 7)
    # 10s outnumber 1s as often as 1s outnumber 10s, with or without 9s in the pool.
    ahead = (1 - even) / 2
    lie = (1 - at_least(1, size, 1) - nothing) / 2
    if not lies:
        return {"confirmed": ahead, "unconfirmed": 1 - ahead - nothing - lie, "nothing": nothing + lie}
    return {
        "confirmed": ahead,
        "unconfirmed": even - nothing,
        "both": ahead - lie,
        "false": lie,
        "nothing": nothing,
    }
