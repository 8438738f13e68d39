"""What the host asks of a game's rules. Pure: of `gm`, rules import only this, `matching` and `limits`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Protocol, TypeVar

from dice import Dice, Faces, Key

Json = dict[str, Any]
State = TypeVar("State")


@dataclass(frozen=True)
class Phase:
    """How the host runs one turn. Seats are known by their number."""

    name: str
    actors: Sequence[int] = ()
    #: The turn closes early once all of these are ready; never, if there are none.
    waits_for: Sequence[int] = ()
    #: Its time, as a share of the game's turn length; None for no deadline.
    length: float | None = 1
    #: Whether players see who has sent orders and who is ready.
    public_marks: bool = True


#: Turn 0 of every game. Every seat acts, and the GM closes it by starting the game.
SET_UP = Phase("set-up", length=None)


@dataclass(frozen=True)
class Problem:
    """Why a submission cannot be taken: a code to be worded, and the path of the field at fault."""

    code: str
    path: tuple[str | int, ...] = ()
    data: Json = field(default_factory=dict)


class Refused(Exception):
    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems


@dataclass(frozen=True)
class Accepted:
    """A submission in the form in which it is stored and run, and the part that every seat may see.

    After turn 0, one with a public part is final: everybody has heard it.
    """

    content: Json
    public: Json = field(default_factory=dict)


@dataclass(frozen=True)
class Standing:
    """What is public about a seat. A number that the host does not know yet is a new seat for the GM."""

    seat: int
    title: str
    out: bool = False
    won: bool = False


@dataclass(frozen=True)
class Outcome:
    """A resolved turn, as plain data."""

    snapshot: Json
    #: Everything that happened, for the GM alone.
    log: list[Json]
    #: What each seat is told. Nothing else of the turn reaches it.
    reports: Mapping[int, list[Json]]
    standings: Sequence[Standing]
    #: None when the game is over.
    next_phase: Phase | None
    #: The rulings that could not be carried out, by their place in the list, and why.
    void: Mapping[int, Problem] = field(default_factory=dict)

    def as_kept(self) -> Json:
        """The outcome as a draft holds it. The log is first, since it tells best where two results parted."""
        void = {str(place): asdict(each) | {"path": list(each.path)} for place, each in self.void.items()}
        return {
            "log": self.log,
            "void": void,
            "snapshot": self.snapshot,
            "reports": {str(seat): events for seat, events in self.reports.items()},
            "standings": [asdict(each) for each in self.standings],
            "next_phase": asdict(self.next_phase) if self.next_phase else None,
        }


@dataclass(frozen=True)
class Roll:
    """A pool of dice in a turn's log."""

    key: Key
    #: Empty if a ruling took the place of a single die.
    faces: Faces
    #: Whether the GM set it.
    ruled: bool = False


def end_ruling(winners: Sequence[int]) -> Json:
    """The ruling that every game obeys: end after this turn, in a draw if no winner is named."""
    return {"do": "end", "winners": sorted(winners)}


def seats_joining(rulings: Iterable[Json]) -> set[int]:
    """The seats that these rulings add to a running game, for players. The host picks their numbers."""
    return {ruling["seat"] for ruling in rulings if ruling.get("do") == "join"}


#: Among a turn's rulings, it says that the GM closed the turn only to rule. The rules then leave the phase
#: undecided, and if the next has the same name, the host carries the deadline and the submissions over.
#: Only for a game with named phases.
INTERRUPT: Json = {"do": "interrupt"}


class Rules(Protocol[State]):
    #: Raised whenever the same inputs could resolve differently.
    version: int

    def opening(self, settings: Json, language: str) -> State:
        """The state before turn 0."""

    def view(self, state: State, seat: int) -> Json:
        """All that the seat may know, and nothing else."""

    def accept(self, state: State, seat: int, content: Json, others: Sequence[Json]) -> Accepted:
        """Check a submission against the seat's view and the others' public parts, or raise Refused."""

    def check_start(self, submitted: Sequence[Json]) -> None:
        """Raise Refused unless a game can begin with these public parts of turn 0."""

    def resolve(
        self, state: State, submissions: Mapping[int, Json], rulings: Sequence[Json], dice: Dice
    ) -> Outcome:
        """Play one turn. The same arguments give the same outcome, and none of them is changed.

        Raises Refused only for a ruling that cannot be read.
        """

    def silence(self, state: State, seat: int) -> Json:
        """The submission that does just what sending nothing would. Not asked in turn 0."""

    def salvage(self, state: State, seat: int, content: Json) -> Json:
        """What is still legal of a submission that was accepted before the last turn was corrected."""

    # The rest is for checking a record. It must read the snapshots, logs and rulings of every version.

    def after(self, state: State, snapshot: Json, /) -> State:
        """The state that a turn left, from the one before it and its snapshot."""

    def upgraded(self, snapshot: Json, /) -> Json:
        """The snapshot in today's shape, with nothing left out."""

    def settings(self, state: State) -> Json:
        """The settings in force, in full."""

    def configured(self, state: State, settings: Json) -> State:
        """The same state under other settings."""

    def check_settings(self, state: State, settings: Json) -> None:
        """Raise Refused unless a game in that state can change to these."""

    def rolls(self, log: Sequence[Json]) -> list[Roll]:
        """Every roll of a turn, in the order in which they fell."""

    def rolls_set(self, ruling: Json) -> list[Roll]:
        """The rolls that a ruling sets, as `rolls` would give them."""
