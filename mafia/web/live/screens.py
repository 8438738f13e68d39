"""A phase is run as a series of screens: a card, a role's turn at night, a candidate."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from mafia.rules.play import Sent
from mafia.web.live.prompts import Prompt
from mafia.wording.events import Line


@dataclass(frozen=True)
class Alternative:
    """One of the things that can be entered on a screen, such as a shot or a trade."""

    prompt: Prompt
    #: Needed only if the screen has several alternatives.
    title: str = ""


@dataclass(frozen=True)
class Screen:
    #: Names the screen in an address. It stays the same when a ruling interrupts the phase.
    key: str
    #: The label of the screen's tab.
    title: str = ""
    #: What the moderator says aloud. It never depends on who is alive or what is spent.
    say: str = ""
    #: Notes for the moderator alone.
    hints: Sequence[str] = ()
    lines: Sequence[Line] = ()
    seconds: int = 0
    alternatives: Mapping[str, Alternative] = field(default_factory=dict)
    #: The answer to a check: its words, and whether the check found what it looks for.
    answer: tuple[str, bool] | None = None
    #: The seat whose card the screen shows.
    card: int | None = None
    #: The label of the main button, if it is not "Next".
    next_label: str = ""

    def entered(self, sent: Sent) -> dict[str, Any]:
        values = {name: alternative.prompt.entered(sent) for name, alternative in self.alternatives.items()}
        return {name: value for name, value in values.items() if value is not None}


def sole_alternative(prompt: Prompt) -> dict[str, Alternative]:
    return {prompt.key: Alternative(prompt)}
