"""The closed formulas, against icepool."""

from fractions import Fraction

import pytest
from icepool import d10

from dice.odds import at_least, expected, tie


@pytest.mark.parametrize("size", [1, 2, 7, 30])
@pytest.mark.parametrize("faces", [0, 1, 3, 5, 10])
def test_the_chance_of_so_many_hits_and_their_mean_are_icepools(size, faces):
    hits = size @ d10.map(lambda face: int(face <= faces))
    asked = (0, 1, 2, 3, size, size + 1)
    assert [at_least(each, size, faces) for each in asked] == [hits.probability(">=", each) for each in asked]
    assert expected(size, faces) == hits.mean()


@pytest.mark.parametrize("size", [1, 2, 3, 8, 25])
@pytest.mark.parametrize("others", [0, 2, 7, 8])
def test_the_chance_of_a_tie_is_icepools(size, others):
    # A face that is not allowed weighs more than all the others together.
    step = d10.map(lambda face: 1 if face == 10 else -1 if face == 1 else 0 if face < others + 2 else 100)
    assert tie(size, others) == (size @ step).probability(0)


def test_an_empty_pool_hits_nothing_and_is_a_tie():
    assert (at_least(1, 0, 5), expected(0, 5), tie(0, 8)) == (0, 0, 1)


def test_two_dice_by_hand():
    assert (at_least(1, 2, 1), tie(2, 8)) == (Fraction(19, 100), Fraction(66, 100))
