"""Rolls as a function of a secret, the players' salts and the name of the roll."""

import hashlib
import hmac
import json
from collections.abc import Iterable
from typing import TypeVar

SIDES = 10
_SPAN = 2**256

Key = tuple[str | int, ...]
Faces = tuple[int, ...]
Option = TypeVar("Option", bound=str)

compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def commitment(secret: str) -> str:
    """What a game publishes before any roll, so that its secret cannot be swapped later."""
    return hashlib.sha256(secret.encode()).hexdigest()


class Dice:
    """The dice of one turn. They keep no state: the same key always gives the same answer."""

    def __init__(self, secret: str, salts: Iterable[str], turn: int) -> None:
        self._seed = hmac.digest(secret.encode(), compact([turn, sorted(salts)]).encode(), "sha256")

    @property
    def seed(self) -> str:
        """The turn's seed in hexadecimal, for whoever derives a roll by hand."""
        return self._seed.hex()

    def roll(self, key: Key, size: int) -> Faces:
        """A pool of d10. A larger pool under the same key begins with the same faces."""
        name = compact(key)
        return tuple([1 + self._draw(name, index, SIDES) for index in range(size)])

    def below(self, key: Key, bound: int) -> int:
        """A number from 0 to `bound` - 1, each as likely as any other."""
        return self._draw(compact(key), 0, bound)

    def shuffled(self, key: Key, options: Iterable[Option]) -> list[Option]:
        """The options in random order. Each draws its own lot, so adding one does not reorder the rest."""
        listed = list(options)
        if len(listed) > 1:
            listed.sort(key=lambda option: self._draw(compact((*key, option)), 0, _SPAN))
        return listed

    def pick(self, key: Key, options: Iterable[Option]) -> Option:
        """One of the options, whatever order they come in."""
        return self.shuffled(key, options)[0]

    def _draw(self, name: str, index: int, bound: int) -> int:
        # The last, incomplete run of `bound` numbers is drawn again: it would favour low results.
        limit, attempt = _SPAN - _SPAN % bound, 0
        while (number := self._number(f"{name}:{index}:{attempt}")) >= limit:
            attempt += 1
        return number % bound

    def _number(self, message: str) -> int:
        return int.from_bytes(hmac.digest(self._seed, message.encode(), "sha256"))
