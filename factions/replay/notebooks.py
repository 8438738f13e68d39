"""Each notebook's way from faction to faction."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from factions.replay.history import Chapter, History

Way = Literal["start", "passed", "seized", "ruling", "found", "gone"]

_WAYS: dict[str, Way] = {
    "notebook_received": "passed",
    "notebook_taken": "seized",
    "notebook_given": "ruling",
}


class Move(NamedTuple):
    turn: int
    #: Its number at the time.
    notebook: str
    way: Way
    #: The faction that has it from now on, and the one that had it.
    owner: str
    loser: str


@dataclass
class Travels:
    #: Its last number.
    notebook: str
    moves: list[Move] = field(default_factory=list)

    def add(self, turn: int, way: Way, owner: str) -> None:
        loser = self.moves[-1].owner if self.moves else ""
        if owner != loser:
            self.moves.append(Move(turn, self.notebook, way, owner, loser))


def travels(history: History) -> list[Travels]:
    found: list[Travels] = []
    in_play: dict[str, Travels] = {}
    # In a swap, a notebook's number goes to another before its own new one is told.
    displaced: dict[str, Travels] = {}

    def move(chapter: Chapter, notebook: str, way: Way, owner: str) -> None:
        if notebook not in in_play:
            in_play[notebook] = Travels(notebook)
            found.append(in_play[notebook])
        in_play[notebook].add(chapter.number, way, owner)

    for chapter in history.chapters:
        # In the set-up a notebook may change its number untold, so only its outcome is read.
        for event in chapter.log if chapter.number else ():
            data = event["data"]
            if event["code"] in _WAYS:
                move(chapter, data["notebook"], _WAYS[event["code"]], event["to"])
            elif event["code"] == "renamed" and _renumbers(chapter, data["was"], in_play):
                renumbered = displaced.pop(data["was"], None) or in_play.pop(data["was"])
                if data["now"] in in_play:
                    displaced[data["now"]] = in_play[data["now"]]
                renumbered.notebook, in_play[data["now"]] = data["now"], renumbered
        for notebook, way, owner in _outcomes(chapter):
            move(chapter, notebook, way, owner)
        for notebook in in_play.keys() - chapter.after.notebooks.keys():
            in_play.pop(notebook).add(chapter.number, "gone", "")
    return found


def _renumbers(chapter: Chapter, was: str, in_play: dict[str, Travels]) -> bool:
    """The same event tells of a new code or name, and the GM may have given one that reads like a number."""
    return was in in_play and not any(
        was in (each.code, each.name) for each in chapter.before.characters.values()
    )


def _outcomes(chapter: Chapter) -> Iterator[tuple[str, Way, str]]:
    """No event names the notebook that a new faction starts with."""
    for notebook in chapter.after.notebooks.values():
        if notebook.faction not in chapter.before.factions:
            yield notebook.id, "found" if chapter.number else "start", notebook.faction
