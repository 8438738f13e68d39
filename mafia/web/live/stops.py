"""A phase is run in stops, one screen each: a card, a role's turn at night, a candidate."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from mafia.rules.play import Sent
from mafia.web.live.asks import Ask
from mafia.wording.events import Line


@dataclass(frozen=True)
class Way:
    """One of the things that can be entered at a stop."""

    ask: Ask
    #: Needed only if the stop has several.
    title: str = ""


@dataclass(frozen=True)
class Stop:
    #: Stays the same when a ruling interrupts the phase.
    key: str
    #: On its tab.
    title: str = ""
    #: Aloud. It never depends on who is alive or what is spent.
    say: str = ""
    #: For the moderator alone.
    hints: Sequence[str] = ()
    lines: Sequence[Line] = ()
    seconds: int = 0
    ways: Mapping[str, Way] = field(default_factory=dict)
    #: To a check: its words, and whether it found what it looks for.
    answer: tuple[str, bool] | None = None
    #: Whose card it shows.
    card: int | None = None
    #: On the main button, in place of "Next".
    onward: str = ""

    def entered(self, sent: Sent) -> dict[str, Any]:
        values = {name: way.ask.entered(sent) for name, way in self.ways.items()}
        return {name: value for name, value in values.items() if value is not None}


def one_way(ask: Ask) -> dict[str, Way]:
    return {ask.key: Way(ask)}
