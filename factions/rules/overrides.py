"""What the GM fixes in a turn instead of leaving it to the dice and the rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from dice import Faces, Key


@dataclass(frozen=True)
class Overrides:
    #: Every faction's name, first to last.
    initiative: Sequence[str] | None = None
    #: The faces of a roll, by its key.
    faces: Mapping[Key, Faces] = field(default_factory=dict)
    #: The code for an order's recruit or civilian, by the order's key.
    codes: Mapping[Key, str] = field(default_factory=dict)
    #: The real name for a recruit whose code is fixed, by that code.
    names: Mapping[str, str] = field(default_factory=dict)
    #: Ends the game after this turn (10.3): the winners, or none for a draw.
    winners: Sequence[str] | None = None


NO_OVERRIDES = Overrides()


class WrongFaces(Exception):
    """The faces fixed for a roll are not as many as the rules roll."""

    def __init__(self, key: Key, given: int, rolled: int) -> None:
        super().__init__(f"the rules roll {rolled} dice for {key}, but {given} faces are given")
        self.key = key
        self.given = given
        self.rolled = rolled
