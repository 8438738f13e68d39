"""What a game supplies to have its secrecy tested. The rest of this folder knows no game's rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Protocol

from gm.contract.rules import Json
from gm.models import Game

if TYPE_CHECKING:
    from tests.support.secrecy.probes import Probe
    from tests.support.secrecy.staging import Table

#: Texts that are true of somebody in one world, by their sort: codes, names and the like.
Words = Mapping[str, list[str]]


@dataclass(frozen=True)
class Mutation:
    """A change to one kind of stored truth that the reader cannot know."""

    name: str
    change: Callable[["Table", Random], None]
    #: That truth as it is stored, to show that it did change.
    truth: Callable[["Table"], object]
    #: Whether there is any such truth at this moment.
    applies: Callable[["Table"], object] = lambda table: table.game.turns_published


class Subject(Protocol):
    key: str
    #: A game has one of these numbers of seats.
    sizes: Sequence[int]
    closes_early: bool

    def mutations(self, table: "Table") -> list[Mutation]:
        """Of its own rows, and of its parts of a draft. The host's are in `mutations.py`."""

    def settings(self, rng: Random) -> Json: ...

    def founding(self, game: Game, seat: int, rng: Random, public: Json | None = None) -> Json:
        """A random submission for turn 0; with `public`, one that looks like that to the others."""

    def orders(self, game: Game, seat: int, rng: Random) -> Json:
        """A random submission that the seat may send now."""

    def rulings(self, table: "Table", rng: Random) -> Iterable[Json]:
        """For the draft in review: they leave the reader with things that he half knows."""

    def upsets(self, table: "Table", rng: Random) -> Iterable[Json]:
        """Rulings that would be great news to him, if they were published."""

    def words(self, table: "Table") -> Words:
        """What he might type that is true now."""

    def probes(self, table: "Table", worlds: list[Words], rng: Random) -> Iterable["Probe"]:
        """Requests that try those words where a link or a form's own fields would not."""

    def essentials(self, table: "Table", rng: Random) -> Iterable["Probe"]:
        """Requests that even the briefest survey makes."""


class TurnBased(Subject, Protocol):
    """A game whose turns are all alike, so that `staging.MOMENTS` can stage it."""

    def knock_out(self, table: "Table") -> Iterable[Json]:
        """Rulings that put him out of the game."""

    def scribble(self, table: "Table", seat: int, rng: Random) -> None:
        """Add to what that seat's player has written for himself."""
