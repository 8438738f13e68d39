"""Exact chances for pools of d10. `faces` always counts how many of the ten faces are meant."""

from fractions import Fraction
from math import comb

from dice.keyed import SIDES


def at_least(hits: int, size: int, faces: int) -> Fraction:
    """The chance that so many dice of the pool, or more, show one of the faces."""
    fewer = sum(comb(size, k) * faces**k * (SIDES - faces) ** (size - k) for k in range(min(hits, size + 1)))
    return 1 - Fraction(fewer, SIDES**size)


def expected(size: int, faces: int) -> Fraction:
    """How many dice of the pool show one of the faces, on average."""
    return Fraction(size * faces, SIDES)


def tie(size: int, others: int) -> Fraction:
    """The chance that two given faces come up equally often, and the rest are among `others` faces."""
    # The middle coefficient of (1 + others·x + x²)^size, by its recurrence.
    before, ways = 0, 1
    for n in range(1, size + 1):
        before, ways = ways, ((2 * n - 1) * others * ways - (n - 1) * (others**2 - 4) * before) // n
    return Fraction(ways, SIDES**size)
