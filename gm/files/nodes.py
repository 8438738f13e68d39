"""A value from a scenario together with its place, so that every complaint can say where it belongs."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TypeVar

from dice import Faces
from dice.keyed import SIDES
from gm.contract.limits import MAX_TYPED
from gm.contract.matching import fold, tidy
from gm.files.reading import BadFile

Choice = TypeVar("Choice", bound=str)


@dataclass(frozen=True)
class Node:
    """TOML has no null, so a value of None is a key that is absent. It reads as an empty list or table."""

    value: object
    place: str = ""

    @property
    def given(self) -> bool:
        return self.value is not None

    def fault(self, cause: str) -> BadFile:
        return BadFile(f"{self.place}: {cause}" if self.place else cause)

    def expected(self, what: str) -> BadFile:
        found = f"found {_shown(self.value)}" if self.given else "but it is missing"
        return self.fault(f"expected {what}, {found}")

    # Tables and lists

    def __getitem__(self, key: str) -> "Node":
        step = key if re.fullmatch(r"[\w-]{1,80}", key) else f'"{tidy(key[:MAX_TYPED])}"'
        return Node(self._table().get(key), f"{self.place}.{step}" if self.place else step)

    def names(self) -> list[str]:
        return list(self._table())

    def allow(self, keys: Collection[str]) -> None:
        for key in self._table():
            if key not in keys:
                raise self[key].fault(f"unknown key; {suggest(key, keys)}")

    def require(self, key: str) -> "Node":
        if not self[key].given:
            raise self[key].fault("this key is missing")
        return self[key]

    def pairs(self, most: int | None = None) -> Iterator[tuple["Node", "Node"]]:
        """A table whose keys are codes or names: each key as a node of its own, and its value."""
        self._check_size(self._table(), most)
        return ((Node(key, self[key].place), self[key]) for key in self._table())

    def items(self, most: int | None = None) -> list["Node"]:
        values = self.value if self.given else []
        if not isinstance(values, list):
            raise self.expected("a list in square brackets")
        self._check_size(values, most)
        return [Node(value, f"{self.place}[{number}]") for number, value in enumerate(values, 1)]

    def _check_size(self, values: Collection[object], most: int | None) -> None:
        if most is not None and len(values) > most:
            raise self.fault(f"{len(values)} entries, but the limit is {most}")

    def _table(self) -> dict[str, object]:
        table = self.value if self.given else {}
        if not isinstance(table, dict):
            raise self.expected("a table")
        return table

    # Single values

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.expected("text in quotes")
        if len(self.value) > MAX_TYPED:
            raise self.fault(f"{len(self.value)} characters long, but the limit is {MAX_TYPED}")
        return self.value

    def label(self) -> str:
        """A code, name or id: text that an order could match."""
        label = tidy(self.text())
        if not fold(label):
            raise self.fault("a code or name cannot be blank")
        return label

    def choice(self, choices: Sequence[Choice]) -> Choice:
        for choice in choices:
            if isinstance(self.value, str) and fold(choice) == fold(self.value):
                return choice
        raise self.expected(f"one of {', '.join(choices)}")

    def flag(self) -> bool:
        if self.given and not isinstance(self.value, bool):
            raise self.expected("true or false")
        return bool(self.value)

    def number(self, low: int, high: int) -> int:
        if isinstance(self.value, bool) or not isinstance(self.value, int) or not low <= self.value <= high:
            quoted = isinstance(self.value, str) and self.value.strip().isdecimal()
            raise self.expected(f"a whole number from {low} to {high}{' without quotes' if quoted else ''}")
        return self.value

    def face(self) -> int:
        return self.number(1, SIDES)

    def faces(self) -> Faces:
        return tuple(each.face() for each in self.items())


def suggest(typed: str, known: Collection[str]) -> str:
    close = get_close_matches(typed[:MAX_TYPED].lower(), known, n=1)
    return f"did you mean {close[0]}?" if close else f"the keys here are {', '.join(known)}"


def _shown(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case str():
            return f'"{tidy(value[:MAX_TYPED])}"'
        case dict():
            return "a table"
        case list():
            return "a list"
        # Python refuses to print an integer of thousands of digits.
        case int() if value.bit_length() > 256:
            return "a huge number"
    return str(value)
