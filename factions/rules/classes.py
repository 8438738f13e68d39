"""The class table (1.5)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, get_args

Class = Literal["gopokid", "supporter", "follower", "bandit", "fighter", "engineer", "analyst"]
Skill = Literal["force", "robbery", "investigation", "sponsors"]

CLASSES: tuple[Class, ...] = get_args(Class)
SKILLS: tuple[Skill, ...] = get_args(Skill)


@dataclass(frozen=True, slots=True)
class Stats:
    """One row of the table: a price in coins, and the dice of each skill."""

    price: int
    force: int
    robbery: int
    investigation: int
    sponsors: int


ClassTable = Mapping[Class, Stats]

#: Tuned with the simulator; see docs/balance.md.
DEFAULT_TABLE: ClassTable = {
    "gopokid": Stats(25, 1, 2, 0, 0),
    "supporter": Stats(40, 2, 0, 3, 1),
    "follower": Stats(50, 2, 1, 6, 0),
    "bandit": Stats(50, 3, 6, 0, 0),
    "fighter": Stats(45, 4, 0, 0, 0),
    "engineer": Stats(80, 3, 0, 1, 0),
    "analyst": Stats(80, 1, 0, 9, 1),
}


def pool(table: ClassTable, group: Iterable[Class], skill: Skill) -> int:
    """The dice that a group rolls together (2.1)."""
    return sum(getattr(table[class_], skill) for class_ in group)
