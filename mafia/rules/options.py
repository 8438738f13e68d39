"""What a seat may send in a phase. Forms, the live table and the check of a submission all read this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from gm.contract.limits import MAX_PROSE


@dataclass(frozen=True)
class One:
    """One of these seats, roles or answers."""

    of: Sequence[Any]
    kind: Literal["one"] = field(default="one", init=False)

    def allows(self, value: object) -> bool:
        # By type too, since True equals 1.
        return any(type(value) is type(each) and value == each for each in self.of)


@dataclass(frozen=True)
class Several:
    """Different seats: exactly `count` of them, or with None any number."""

    of: Sequence[int]
    count: int | None = None
    kind: Literal["several"] = field(default="several", init=False)

    def allows(self, value: object) -> bool:
        listed = isinstance(value, list) and value == self.among(value)
        return listed and self.count in (None, len(self.among(value)))

    def among(self, value: object) -> list[int]:
        """The seats in `value` that are on offer, each once."""
        named = value if isinstance(value, list) else []
        return list(dict.fromkeys(each for each in named if One(self.of).allows(each)))


@dataclass(frozen=True)
class Parts:
    """A mapping with all of these keys."""

    of: Mapping[str, One]
    kind: Literal["parts"] = field(default="parts", init=False)

    def allows(self, value: object) -> bool:
        if not isinstance(value, dict) or value.keys() != self.of.keys():
            return False
        return all(part.allows(value[name]) for name, part in self.of.items())


@dataclass(frozen=True)
class Text:
    """A speech. An empty one passes, and is all that a muted speaker may send."""

    most: int = MAX_PROSE
    kind: Literal["words"] = field(default="words", init=False)

    def allows(self, value: object) -> bool:
        return isinstance(value, str) and len(value) <= self.most and all(map(_storable, value))


Option = One | Several | Parts | Text
#: The option for each key of a submission. Any key may be left out.
Options = dict[str, Option]


def _storable(letter: str) -> bool:
    return letter != "\0" and not "\ud800" <= letter <= "\udfff"


@dataclass(frozen=True)
class Input:
    """The kind of value that a key takes in any phase, for what is read before its options are known."""

    kind: Literal["seat", "seats", "role", "flag"]
    #: Legal picks that could do the player no good, which his form leaves out.
    useless: Literal["none", "himself", "allies", "checked", "absent_roles"] = "none"


#: An action of several parts has an input for each, by the part's name.
Shape = Input | Mapping[str, Input]
