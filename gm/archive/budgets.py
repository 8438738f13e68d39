"""Bounds on the work that a file can ask for, such as a pool of a billion dice."""

from collections.abc import Iterable

from dice import Dice, Faces, Key, compact
from dice.keyed import Option
from gm.archive.errors import require

#: A key this many characters longer takes about twice the time to hash.
_KEY_LENGTH = 256
#: So many options of a shuffle count as one draw: unlike dice, they leave no trace in a file.
_OPTIONS = 8


class Budget:
    """Raises Refused, with that code, once more than `most` is spent."""

    def __init__(self, most: int, code: str) -> None:
        self.most, self._code, self._spent = most, code, 0

    def spend(self, amount: int) -> None:
        self._spent += max(amount, 0)
        require(self._spent <= self.most, self._code, most=self.most)


class BudgetedDice(Dice):
    def __init__(self, secret: str, salts: Iterable[str], turn: int, draws: Budget) -> None:
        super().__init__(secret, salts, turn)
        self._draws = draws

    def roll(self, key: Key, size: int) -> Faces:
        self._draws.spend(size * (1 + len(compact(key)) // _KEY_LENGTH))
        return super().roll(key, size)

    def below(self, key: Key, bound: int) -> int:
        self._draws.spend(1)
        return super().below(key, bound)

    def shuffled(self, key: Key, options: Iterable[Option]) -> list[Option]:
        listed = list(options)
        self._draws.spend(len(listed) // _OPTIONS)
        return super().shuffled(key, listed)
