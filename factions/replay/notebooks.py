"""Each notebook's way from faction to faction."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from factions.replay.history import History, TurnRecord

Way = Literal["start", "passed", "seized", "ruling", "found", "gone"]

_WAYS: dict[str, Way] = {
    "notebook_received": "passed",
    "notebook_taken": "seized",
    "notebook_given": "ruling",
}


class Move(NamedTuple):
    turn: int
    #: The notebook's number at the time.
    notebook: str
    way: Way
    #: The faction that has the notebook from now on, and the one that had it.
    owner: str
    loser: str


@dataclass
class NotebookHistory:
    #: The notebook's last number.
    notebook: str
    moves: list[Move] = field(default_factory=list)

    def add(self, turn: int, way: Way, owner: str) -> None:
        loser = self.moves[-1].owner if self.moves else ""
        if owner != loser:
            self.moves.append(Move(turn, self.notebook, way, owner, loser))


def notebook_histories(history: History) -> list[NotebookHistory]:
    found: list[NotebookHistory] = []
    in_play: dict[str, NotebookHistory] = {}
    # In a swap, a notebook's number goes to another before its own new one is told.
    displaced: dict[str, NotebookHistory] = {}

    def move(record: TurnRecord, notebook: str, way: Way, owner: str) -> None:
        if notebook not in in_play:
            in_play[notebook] = NotebookHistory(notebook)
            found.append(in_play[notebook])
        in_play[notebook].add(record.number, way, owner)

    for record in history.records:
        # In the set-up a notebook may change its number untold, so only its outcome is read.
        for event in record.log if record.number else ():
            data = event["data"]
            if event["code"] in _WAYS:
                move(record, data["notebook"], _WAYS[event["code"]], event["to"])
            elif event["code"] == "renamed" and _renumbers(record, data["was"], in_play):
                renumbered = displaced.pop(data["was"], None) or in_play.pop(data["was"])
                if data["now"] in in_play:
                    displaced[data["now"]] = in_play[data["now"]]
                renumbered.notebook, in_play[data["now"]] = data["now"], renumbered
        for notebook, way, owner in _outcomes(record):
            move(record, notebook, way, owner)
        for notebook in in_play.keys() - record.after.notebooks.keys():
            in_play.pop(notebook).add(record.number, "gone", "")
    return found


def _renumbers(record: TurnRecord, was: str, in_play: dict[str, NotebookHistory]) -> bool:
    """Whether a "renamed" event is about a notebook: a character's code or name may read like a number."""
    return was in in_play and not any(
        was in (each.code, each.name) for each in record.before.characters.values()
    )


def _outcomes(record: TurnRecord) -> Iterator[tuple[str, Way, str]]:
    """No event names the notebook that a new faction starts with."""
    for notebook in record.after.notebooks.values():
        if notebook.faction not in record.before.factions:
            yield notebook.id, "found" if record.number else "start", notebook.faction
