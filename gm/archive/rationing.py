"""Dice for a game that came in a file, which can ask for a pool of a billion."""

from collections.abc import Iterable

from dice import Dice, Faces, Key
from gm.archive.faults import require


class RationedDice(Dice):
    """Raises Refused once `most` draws are spent."""

    def __init__(self, secret: str, salts: Iterable[str], turn: int, most: int) -> None:
        super().__init__(secret, salts, turn)
        self._most, self._spent = most, 0

    def roll(self, key: Key, size: int) -> Faces:
        self._spend(size)
        return super().roll(key, size)

    def below(self, key: Key, bound: int) -> int:
        self._spend(1)
        return super().below(key, bound)

    def _spend(self, draws: int) -> None:
        self._spent += max(draws, 0)
        require(self._spent <= self._most, "too_much", most=self._most)
