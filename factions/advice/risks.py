"""What an attack risks (5), worked out exactly against defenders whom the faction can only suppose."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb
from statistics import median_high
from typing import Literal, NamedTuple

from dice import SIDES
from factions.rules.classes import Class, ClassTable, in_order
from factions.rules.fights import count_hits
from factions.rules.world import Mode

Against = Literal["known", "weak", "middling", "guarded"]

_FACES = tuple(range(1, SIDES + 1))


@dataclass(frozen=True)
class Risk:
    against: Against
    #: The target and then his guard; in a rescue, the captive's guards.
    defenders: tuple[Class, ...]
    defence_dice: int
    #: In a rescue, the chance that the captive goes free (7.4).
    win: Fraction
    #: The chance that the target is killed or taken, whoever wins. A rescue has none.
    falls: Fraction
    #: The chance to keep a prisoner.
    prisoner: Fraction
    #: How many attackers fall on average, and the chance that any does.
    losses: Fraction
    any_loss: Fraction


@dataclass(frozen=True)
class Raid:
    """An attack's own side. The defenders are taken to kill, which costs as much as any other mode."""

    table: ClassTable
    attackers: Sequence[Class]
    mode: Mode
    rescue: bool = False

    def risks(self, dice: int, known: Class | None = None) -> tuple[Risk, ...]:
        """From the easiest fight to the hardest. `dice` includes any bonus."""
        weak, middling, strong = _usual(self.table)
        if known:
            return self.risk(dice, "known", known), self.risk(dice, "guarded", known, strong)
        return (
            self.risk(dice, "weak", weak),
            self.risk(dice, "middling", middling),
            self.risk(dice, "guarded", middling, strong),
        )

    def risk(self, dice: int, against: Against, *defenders: Class) -> Risk:
        exposed = sum("safe" not in self.table[each].traits for each in self.attackers)
        defence = sum(self.table[each].defence_dice for each in defenders)
        blows, losses = _hits(dice, self.mode, len(defenders)), _hits(defence, "kill", exposed)
        # In how many of the defenders' rolls the attack wins, for each number of them that it fells.
        wins = [
            sum(ways for lost, ways in enumerate(losses.ways) if self._wins(fallen, len(defenders), lost))
            for fallen in range(len(blows.ways))
        ]
        both = blows.rolls * losses.rolls
        win = Fraction(_dot(blows.ways, wins), both)
        if self.rescue and len(blows.ways) > len(defenders):
            win += Fraction(blows.ways[-1] * (losses.rolls - wins[-1]), both)
        return Risk(
            against,
            defenders,
            defence,
            win=win,
            falls=Fraction() if self.rescue else self._falls(blows, defenders),
            prisoner=Fraction(_dot(blows.capturing, wins), both),
            losses=Fraction(_dot(losses.ways, range(len(losses.ways))), losses.rolls),
            any_loss=1 - Fraction(losses.ways[0], losses.rolls),
        )

    def _wins(self, fallen: int, defenders: int, lost: int) -> bool:
        """Rule 5.7."""
        return lost < len(self.attackers) and (fallen == defenders or fallen > lost)

    def _falls(self, blows: "_Hits", defenders: Sequence[Class]) -> Fraction:
        """Hits fall on the cheapest first, and a die settles equal prices (5.5)."""
        prices = [self.table[each].price for each in defenders]
        places = [place for place, price in enumerate(sorted(prices), 1) if price == prices[0]]
        return Fraction(sum(sum(blows.ways[place:]) for place in places), blows.rolls * len(places))


class _Hits(NamedTuple):
    """Counts of a pool's rolls. Whole numbers, since fractions would be reduced at every step."""

    rolls: int
    #: By the number of bodies that the roll fells: all such rolls, and those with a capture among the hits.
    ways: tuple[int, ...]
    capturing: tuple[int, ...]


@lru_cache(maxsize=256)
def _hits(dice: int, mode: Mode, bodies: int) -> _Hits:
    kills, captures = count_hits(_FACES, mode)
    misses, most = SIDES - kills - captures, min(dice, bodies)

    def ways(faces: int) -> Iterator[int]:
        fewer = [comb(dice, hits) * faces**hits * misses ** (dice - hits) for hits in range(most)]
        yield from fewer
        yield (faces + misses) ** dice - sum(fewer)

    every = tuple(ways(kills + captures))
    capturing = tuple(all_ - killing for all_, killing in zip(every, ways(kills), strict=True))
    return _Hits(SIDES**dice, every, capturing)


def _dot(first: Sequence[int], second: Sequence[int]) -> int:
    return sum(one * other for one, other in zip(first, second, strict=True))


def _usual(table: ClassTable) -> tuple[Class, Class, Class]:
    """A class with the fewest dice in defence, one with a middling number, and one with the most."""
    classes = in_order(class_ for class_, stats in table.items() if not stats.removed)
    by_dice = {table[class_].defence_dice: class_ for class_ in reversed(classes)}
    return by_dice[min(by_dice)], by_dice[median_high(by_dice)], by_dice[max(by_dice)]
