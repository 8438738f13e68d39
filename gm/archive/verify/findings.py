"""What the check of a record finds, as data. `gm.wording.verifying` puts it into words."""

from dataclasses import dataclass, field

from dice import Faces
from gm.archive import schema
from gm.archive.verify.comparing import Difference
from gm.contract.rules import Json, Problem, Roll


@dataclass(frozen=True)
class Salt:
    seat: int
    value: str
    #: Who sent the salt. None if the seat was emptied after the set-up had closed once.
    source: str | None


@dataclass(frozen=True)
class Derived:
    """A roll, and what the dice give for its key."""

    roll: Roll
    faces: Faces


@dataclass(frozen=True)
class Change:
    """A revision that came after its turn had first closed, or that was not its player's own."""

    sent: schema.Submission
    #: The revision before it, if there is one.
    was: Json | None
    late: bool


@dataclass(frozen=True)
class Checked:
    """A turn in which nothing was found wrong."""

    turn: schema.Turn
    salts: list[Salt]
    changes: list[Change]
    #: The rolls of the result that stands.
    rolls: list[Derived] = field(default_factory=list)
    #: What differs from the settings of the turn before.
    settings: list[Difference] = field(default_factory=list)
    #: The first thing in which a result of older rules is not what today's give.
    differs: Problem | None = None

    @property
    def replayed(self) -> bool:
        """Whether it has a result, and the rules gave the same again."""
        return bool(self.turn.draft) and not self.differs

    @property
    def unsalted(self) -> bool:
        """Whether it was resolved with no salt that came from a player."""
        return bool(self.turn.draft) and all(salt.source in ("gm", None) for salt in self.salts)


@dataclass(frozen=True)
class Findings:
    #: None if the parts of the file do not fit one another.
    game: schema.Game | None = None
    #: Up to the fault, if there is one.
    turns: list[Checked] = field(default_factory=list)
    #: How the game's settings differ from those of the last result.
    later_settings: list[Difference] = field(default_factory=list)
    #: The first thing that does not follow. Its path is the place in the file.
    fault: Problem | None = None

    @property
    def differing(self) -> dict[int, Problem]:
        """The turns that replay otherwise. The rules have changed since, or the result is forged."""
        return {each.turn.number: each.differs for each in self.turns if each.differs}

    @property
    def proved(self) -> bool:
        """Whether every roll and every result was checked, and follows."""
        return not (self.fault or self.differing)
