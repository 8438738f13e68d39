"""What the moderator can enter on one screen, and how that changes the seats' submissions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from django.http import QueryDict

from gm.contract.rules import Json, Problem, Refused
from mafia.rules.bazpors.roles import MAFIA_ACTIONS
from mafia.rules.options import Parts, Several
from mafia.rules.play import Sent

#: For each seat, the keys of its submission to set. None removes one.
Changes = dict[int, Json]


@dataclass(frozen=True)
class Keypad:
    """Keys to tap: seats, roles, or yes and no."""

    name: str
    #: A button is entered at once. The others are checkboxes, since a radio button cannot be unticked.
    input: Literal["button", "several", "one"]
    of: Sequence[Any]
    chosen: Sequence[Any]
    label: str = ""

    def read(self, data: QueryDict) -> list[Any]:
        offered, typed = {str(each): each for each in self.of}, set(data.getlist(self.name)) - {"none"}
        if not typed <= offered.keys():
            raise Refused(Problem("not_a_choice"))
        return [each for text, each in offered.items() if text in typed]


@dataclass(frozen=True)
class PickOne:
    """One tap names a target, or gives an answer, for all of these actors."""

    key: str
    actors: Sequence[int]
    of: Sequence[Any]
    label: str = ""

    def entered(self, sent: Sent) -> Any:
        values = {sent.get(seat, {}).get(self.key) for seat in self.actors}
        return values.pop() if len(values) == 1 else None

    def keypads(self, sent: Sent) -> list[Keypad]:
        return [Keypad("pick", "button", self.of, [self.entered(sent)], self.label)]

    def changes(self, data: QueryDict, sent: Sent) -> Changes:
        if "pick" not in data:
            return {}
        value = next(iter(self.keypads(sent)[0].read(data)), None)
        return {seat: _replacing(self.key, value) for seat in self.actors}


@dataclass(frozen=True)
class PickSeveral:
    """One actor names several seats."""

    key: str
    actor: int
    option: Several
    label: str = ""

    def entered(self, sent: Sent) -> Any:
        return sent.get(self.actor, {}).get(self.key)

    def keypads(self, sent: Sent) -> list[Keypad]:
        return [Keypad("seats", "several", self.option.of, self.entered(sent) or [], self.label)]

    def changes(self, data: QueryDict, sent: Sent) -> Changes:
        ticked = self.keypads(sent)[0].read(data)
        if ticked and not self.option.allows(ticked):
            raise Refused(Problem("wrong_count", (self.key,), {"count": self.option.count}))
        return {self.actor: _replacing(self.key, ticked) if ticked else {self.key: None}}


@dataclass(frozen=True)
class PickParts:
    """One actor's action of several parts."""

    key: str
    actor: int
    option: Parts
    labels: Mapping[str, str] = field(default_factory=dict)

    def entered(self, sent: Sent) -> Any:
        return sent.get(self.actor, {}).get(self.key)

    def keypads(self, sent: Sent) -> list[Keypad]:
        value = self.entered(sent) or {}
        parts = self.option.of.items()
        return [Keypad(name, "one", part.of, [value.get(name)], self.labels[name]) for name, part in parts]

    def changes(self, data: QueryDict, sent: Sent) -> Changes:
        ticked = {keypad.name: keypad.read(data) for keypad in self.keypads(sent)}
        if not any(ticked.values()):
            return {self.actor: {self.key: None}}
        if any(len(each) != 1 for each in ticked.values()):
            raise Refused(Problem("one_in_each_row"))
        return {self.actor: _replacing(self.key, {name: each for name, (each,) in ticked.items()})}


@dataclass(frozen=True)
class ShowOfHands:
    """Which of these voters raise a hand for one candidate, or for yes."""

    key: Literal["vote", "accuse", "remove_all"]
    value: int
    voters: Sequence[int]
    #: Whoever has not voted yet counts for this candidate (S4).
    takes_the_rest: bool = False

    def entered(self, sent: Sent) -> Any:
        return [seat for seat, content in sorted(sent.items()) if self.value in self._named(content)] or None

    def keypads(self, sent: Sent) -> list[Keypad]:
        chosen = self.entered(sent) or (self.voters if self.takes_the_rest else [])
        return [Keypad("seats", "several", self.voters, chosen)]

    def changes(self, data: QueryDict, sent: Sent) -> Changes:
        raised = self.keypads(sent)[0].read(data)
        return {seat: {self.key: self._vote(sent.get(seat, {}), seat in raised)} for seat in self.voters}

    def _named(self, content: Json) -> list[int]:
        named = content.get(self.key, [])
        return named if isinstance(named, list) else [named]

    def _vote(self, content: Json, raised: bool) -> Any:
        others = [each for each in self._named(content) if each != self.value]
        if self.key == "accuse":
            return sorted([*others, self.value] if raised else others) or None
        return self.value if raised else next(iter(others), None)


Prompt = PickOne | PickSeveral | PickParts | ShowOfHands


def _replacing(key: str, value: Any) -> Json:
    """One action of the mafia takes the place of another (B3)."""
    return dict.fromkeys(MAFIA_ACTIONS if key in MAFIA_ACTIONS else ()) | {key: value}


def applied(changes: Changes, sent: Sent) -> dict[int, Json]:
    """The whole submissions of the seats that these changes concern."""
    merged = {seat: sent.get(seat, {}) | change for seat, change in changes.items()}
    return {
        seat: {key: value for key, value in content.items() if value is not None}
        for seat, content in merged.items()
    }
