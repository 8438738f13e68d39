"""The evidence board: crimes on the left, suspects in the middle, names and factions on the right.

The board is cut into panels, each a tree, so that no two threads cross however many leads there are.
Suspects who are known from one and the same crime share a panel; one tied to several crimes has his own.
"""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field

from factions.advice.dossier import Claim, File
from factions.advice.statements import Grade
from gm.contract.matching import fold

# In the units of the picture, which are pixels on a 360-pixel phone.
WIDTH = 320
BOX_WIDTH, BOX_HEIGHT, ROW = 92, 34, 42
COLUMNS = (1, 118, 227)
LETTERS_A_LINE = 13
#: The side of the picture above a victim's or a suspect's box. The two take two rows.
PHOTO = 40


@dataclass(frozen=True)
class Box:
    kind: str
    text: str
    x: int
    y: int
    #: The code whose file the box links to.
    file: str
    grade: Grade | None = None
    dead: bool = False

    @property
    def lines(self) -> list[tuple[str, int]]:
        """At most two lines of its text, each with its baseline."""
        lines = textwrap.wrap(self.text, LETTERS_A_LINE, max_lines=2, placeholder="…")
        first = self.y + (21 if len(lines) == 1 else 14)
        return [(line, first + 13 * index) for index, line in enumerate(lines)]

    @property
    def middle(self) -> int:
        return self.x + BOX_WIDTH // 2

    @property
    def photo(self) -> tuple[int, int]:
        """The top left corner of its picture."""
        return self.middle - PHOTO // 2, self.y - PHOTO


@dataclass(frozen=True)
class Thread:
    start: Box
    end: Box
    grade: Grade

    @property
    def path(self) -> str:
        left, right = self.start.x + BOX_WIDTH, self.end.x
        bend, rise, fall = (left + right) // 2, self.start.y + BOX_HEIGHT // 2, self.end.y + BOX_HEIGHT // 2
        return f"M{left} {rise}C{bend} {rise} {bend} {fall} {right} {fall}"


@dataclass
class Panel:
    height: int = 0
    boxes: list[Box] = field(default_factory=list)
    threads: list[Thread] = field(default_factory=list)


def panels(suspects: Sequence[File]) -> list[Panel]:
    return list(map(panel, groups(suspects)))


def groups(suspects: Sequence[File]) -> list[list[File]]:
    """The suspects, grouped by the panel that they share."""
    groups: dict[tuple[str, str], list[File]] = {}
    for suspect in suspects:
        crimes = suspect.about("culprit")
        key = ("crime", fold(crimes[0].about)) if len(crimes) == 1 else ("suspect", fold(suspect.title))
        groups.setdefault(key, []).append(suspect)
    return list(groups.values())


def panel(suspects: Sequence[File]) -> Panel:
    victims = [claim.about for claim in suspects[0].about("culprit")]
    heights = [max(2, 2 * len(victims), len(_answers(suspect))) for suspect in suspects]
    panel = Panel(sum(heights) * ROW)
    crimes = {
        fold(victim): Box("crime", victim, COLUMNS[0], y, victim)
        for victim, y in zip(victims, _under_photos(len(victims), 0, sum(heights)), strict=True)
    }
    panel.boxes += crimes.values()
    for index, suspect in enumerate(suspects):
        _pin(panel, suspect, crimes, sum(heights[:index]), heights[index])
    return panel


def _pin(panel: Panel, suspect: File, crimes: dict[str, Box], top: int, rows: int) -> None:
    dead = bool(suspect.beyond_hearsay("dead"))
    (y,) = _under_photos(1, top, rows)
    box = Box("suspect", suspect.title, COLUMNS[1], y, suspect.title, suspect.grade, dead)
    panel.boxes.append(box)
    panel.threads += (
        Thread(crimes[fold(claim.about)], box, claim.grade) for claim in suspect.about("culprit")
    )
    answers = _answers(suspect)
    for claim, y in zip(answers, _centred(len(answers), top, rows), strict=True):
        panel.boxes.append(Box(claim.what, claim.value, COLUMNS[2], y, suspect.title, claim.grade))
        panel.threads.append(Thread(box, panel.boxes[-1], claim.grade))


def _answers(suspect: File) -> list[Claim]:
    return suspect.about("name") + suspect.about("faction")


def _centred(boxes: int, top: int, rows: int) -> list[int]:
    first = top * ROW + (rows - boxes) * ROW // 2 + (ROW - BOX_HEIGHT) // 2
    return [first + index * ROW for index in range(boxes)]


def _under_photos(boxes: int, top: int, rows: int) -> list[int]:
    return _centred(2 * boxes, top, rows)[1::2]
