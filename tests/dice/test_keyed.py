import hashlib
import hmac
from collections import Counter
from itertools import permutations

import pytest

from dice import Dice, commitment

DICE = Dice("secret", ["pepper", "salt"], 3)
KEY = ("Клан", "attack", "kid", 0)


def number_by_hand(message: str) -> int:
    seed = hmac.new(b"secret", b'[3,["pepper","salt"]]', hashlib.sha256).digest()
    return int(hmac.new(seed, message.encode("utf-8"), hashlib.sha256).hexdigest(), 16)


def chi_squared(counts: Counter[object], kinds: int) -> float:
    expected = counts.total() / kinds
    assert len(counts) == kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_the_commitment_is_the_sha256_of_the_secret() -> None:
    assert commitment("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_anybody_can_derive_the_faces_with_hmac() -> None:
    faces = [1 + number_by_hand(f'["Клан","attack","kid",0]:{index}:0') % 10 for index in range(12)]

    assert list(DICE.roll(KEY, 12)) == faces


def test_the_faces_of_published_games_never_change() -> None:
    assert DICE.roll(KEY, 12) == (9, 4, 3, 1, 2, 7, 6, 8, 4, 3, 2, 2)
    assert DICE.shuffled(KEY, "abcde") == ["b", "e", "d", "a", "c"]


def test_a_number_from_the_incomplete_last_run_is_drawn_again() -> None:
    # Just over half of all 256-bit numbers, so that about every other draw is thrown away.
    bound = 2**255 + 1
    attempts = [[number_by_hand(f"[{key}]:0:{attempt}") for attempt in range(30)] for key in range(20)]

    assert any(numbers[0] >= bound for numbers in attempts)
    for key, numbers in enumerate(attempts):
        assert DICE.below((key,), bound) == next(number for number in numbers if number < bound)


def test_every_face_is_as_likely_as_any_other() -> None:
    in_one_pool = Counter[object](DICE.roll(KEY, 10_000))
    across_keys = Counter[object](DICE.roll((number,), 1)[0] for number in range(10_000))

    assert set(in_one_pool) == set(across_keys) == {1, 2, 3, 4, 5, 6, 7, 8, 9, 10}
    # Fair dice pass 27.9 once in a thousand tries.
    assert chi_squared(in_one_pool, 10) < 27.9
    assert chi_squared(across_keys, 10) < 27.9


def test_every_order_is_as_likely_as_any_other() -> None:
    orders = Counter[object](tuple(DICE.shuffled((number,), "abc")) for number in range(3000))

    assert set(orders) == set(permutations("abc"))
    assert chi_squared(orders, 6) < 20.5


@pytest.mark.parametrize(
    "other",
    [
        Dice("secret!", ["pepper", "salt"], 3),
        Dice("secret", ["pepper", "salt"], 4),
        Dice("secret", ["pepper", "salT"], 3),
        Dice("secret", ["pepper"], 3),
        Dice("secret", ["pepper", "salt", "salt"], 3),
        Dice("secret", ["peppers", "alt"], 3),
    ],
)
def test_the_secret_the_turn_and_every_salt_matter(other: Dice) -> None:
    assert other.roll(KEY, 12) != DICE.roll(KEY, 12)


def test_the_order_in_which_salts_arrive_does_not_matter() -> None:
    assert Dice("secret", ["salt", "pepper"], 3).roll(KEY, 12) == DICE.roll(KEY, 12)


def test_keys_that_only_look_alike_roll_differently() -> None:
    keys = [("a", "b"), ("ab",), ("a,b",), ('a","b',), ("b", "a"), ("a", 1), ("a", "1")]

    assert len({DICE.roll(key, 12) for key in keys}) == 7


def test_a_larger_pool_begins_with_the_same_faces() -> None:
    assert DICE.roll(KEY, 30)[:5] == DICE.roll(KEY, 5)
    assert DICE.roll(KEY, 0) == ()


def test_one_more_option_does_not_reorder_the_rest() -> None:
    with_it = DICE.shuffled(KEY, "abcdefgh")

    assert DICE.shuffled(KEY, "abcdfgh") == [option for option in with_it if option != "e"]


def test_a_pick_does_not_depend_on_the_order_of_the_options() -> None:
    assert len({DICE.pick(KEY, options) for options in permutations("abcd")}) == 1
