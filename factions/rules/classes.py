"""The class table (1.5, 13.2)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from gm.contract.matching import key_fold

#: One of the author's classes by its English name, or any other by the name that the GM gave it.
Class = str
Kind = Literal["sect", "mafia", "police"]
Skill = Literal["force", "robbery", "investigation", "sponsors"]
Trait = Literal["safe", "support", "killer"]

KINDS: tuple[Kind, ...] = get_args(Kind)
SKILLS: tuple[Skill, ...] = get_args(Skill)
TRAITS: tuple[Trait, ...] = get_args(Trait)
#: In `recruits`, every class that is not named beside it.
ANY = "any"


@dataclass(frozen=True, slots=True)
class Stats:
    """One row of the table: a price in coins, the dice of each skill, and the columns of 13.2."""

    price: int
    force: int
    robbery: int
    investigation: int
    sponsors: int
    #: Who may buy or recruit the class. With nobody, it is closed.
    kinds: tuple[Kind, ...] = KINDS
    #: Whom it recruits, and the lowest face that succeeds.
    recruits: Mapping[Class, int] = field(default_factory=dict)
    #: None for a class that defends with its force.
    defence: int | None = None
    traits: tuple[Trait, ...] = ()
    #: An amendment took the class out. Its row stays, since the dead and earlier reports still name it.
    removed: bool = False

    @property
    def defence_dice(self) -> int:
        return self.force if self.defence is None else self.defence


ClassTable = Mapping[Class, Stats]

#: The author's seven classes, with what his rules say of each (4, 5.3, 5.6). Stored games rely on it.
AUTHORS: Mapping[Class, Mapping[str, Any]] = {
    "gopokid": {"recruits": {"gopokid": 6}},
    "supporter": {"recruits": {"supporter": 6, "fighter": 6}},
    "follower": {"recruits": {"follower": 4}},
    "bandit": {"recruits": {"bandit": 6, "gopokid": 5}},
    "fighter": {"recruits": {"supporter": 6, "fighter": 6}},
    "engineer": {"defence": 1, "traits": ("safe", "killer")},
    "analyst": {"recruits": {ANY: 4}, "defence": 1, "traits": ("safe", "support")},
}


def with_authors_rules(rows: Mapping[Class, Mapping[str, Any]]) -> dict[Class, dict[str, Any]]:
    """The rows, with the author's rule in each column that one of his classes leaves out (13.2)."""

    def his(class_: Class) -> dict[str, Any]:
        rule = AUTHORS.get(class_, {})
        recruits = {each: face for each, face in rule.get("recruits", {}).items() if each in (*rows, ANY)}
        return {**rule, "recruits": recruits}

    return {class_: his(class_) | dict(row) for class_, row in rows.items()}


def table_of(figures: Mapping[Class, tuple[int, int, int, int, int]]) -> dict[Class, Stats]:
    """A table that gives only the price and the dice of each class."""
    rows = {class_: dict(zip(("price", *SKILLS), row, strict=True)) for class_, row in figures.items()}
    return {class_: Stats(**row) for class_, row in with_authors_rules(rows).items()}


#: Tuned with the simulator; see docs/balance.md.
DEFAULT_TABLE: ClassTable = table_of(
    {
        "gopokid": (40, 1, 1, 0, 0),
        "supporter": (70, 2, 1, 3, 1),
        "follower": (60, 2, 2, 12, 0),
        "bandit": (60, 3, 4, 0, 0),
        "fighter": (60, 5, 0, 0, 0),
        "engineer": (70, 4, 0, 5, 0),
        "analyst": (70, 1, 0, 13, 0),
    }
)


def in_order(classes: Iterable[Class]) -> list[Class]:
    """The author's as he lists them, then the rest by name. PostgreSQL keeps no order of a table's own."""
    places = {class_: place for place, class_ in enumerate(AUTHORS)}
    return sorted(classes, key=lambda class_: (places.get(class_, len(places)), key_fold(class_), class_))


def pool(table: ClassTable, group: Iterable[Class], skill: Skill) -> int:
    """The dice that a group rolls together (2.1)."""
    return sum(getattr(table[class_], skill) for class_ in group)


def all_are(trait: Trait, table: ClassTable, group: Iterable[Class]) -> bool:
    """Whether the group has somebody, and nobody without the trait (5.6)."""
    return {trait in table[class_].traits for class_ in group} == {True}


def open_to(table: ClassTable, kind: Kind) -> list[Class]:
    """The classes that a faction of this kind may buy or recruit."""
    return [class_ for class_, stats in table.items() if kind in stats.kinds]


def face_needed(table: ClassTable, recruiter: Class, wanted: Class) -> int | None:
    """None if the recruiter cannot recruit that class (4)."""
    recruits = table[recruiter].recruits
    return recruits.get(wanted, recruits.get(ANY)) if wanted in table else None


def recruitable(table: ClassTable, recruiter: Class, kind: Kind) -> dict[Class, int]:
    """Whom the recruiter can bring into a faction of this kind, and on what face."""
    faces = ((wanted, face_needed(table, recruiter, wanted)) for wanted in open_to(table, kind))
    return {wanted: face for wanted, face in faces if face}
