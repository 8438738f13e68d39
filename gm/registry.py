"""The games that this site hosts. A game's app registers itself; the host imports no game."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dice import Dice
from gm.botting import Bot
from gm.contract import Json, Problem, Rules

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from gm.archive import schema
    from gm.forms.rules import SettingsForm
    from gm.models import Draft, Game, Seat, Turn, User
    from gm.replay import Replay, Telling


@dataclass(frozen=True)
class Verdict:
    """What `adjudicate` prints for a scenario: as data, and in words."""

    summary: Json
    account: str


@dataclass(frozen=True)
class Practice:
    """A game that one person plays against bots."""

    seats: int
    #: They must bring every game to an end.
    settings: Callable[[], Json]
    #: What he can choose to play as, by key.
    sides: Mapping[str, StrOrPromise]
    #: His submission for turn 0, from such a key and his view.
    set_up: Callable[[str, Json, Dice], Json]


@dataclass(frozen=True)
class Customs:
    """Where games differ in how they are hosted."""

    #: The numbers of players that it can start with; any, if there are none.
    sizes: Sequence[int] = ()
    #: What a new game's form starts with.
    turn_hours: int = 48
    auto_publish: bool = False
    #: Whether the rules make up names, and so need a language.
    generates_names: bool = True
    #: Whether a set-up depends on the settings. If not, they can be changed until the start.
    set_up_binds: bool = True
    #: If not, the GM can end a game only in a draw.
    gm_names_winners: bool = True
    #: Whether it can be played at a live table.
    live: bool = False


@dataclass(frozen=True)
class Room:
    """A thread that the rules open and shut. The GM can always read it and write in it."""

    #: Small Latin letters. "all" is the public thread.
    key: str
    title: str
    readers: Collection[int]
    writers: Collection[int]
    #: Why a reader cannot write in it now.
    shut: str


@dataclass(frozen=True)
class Api:
    """What a game adds to the host's routes under /api/v1/."""

    urls: str
    #: The types of what a seat may send and of what a GM may rule, which pydantic describes in the schema.
    submissions: Any
    rulings: Any
    #: Reads a ruling for a turn as the game's forms would have made it, or raises Refused. It also gives what
    #: that replaces; see `gm.services.rulings.add`.
    ruling: Callable[[Json, Turn], tuple[Json, Json | None]]


@dataclass(frozen=True)
class Kind:
    """A game. Its URLs are in the namespace `<key>`."""

    key: str
    #: Its templates are in `<reader>/<folder>/`.
    folder: str
    name: StrOrPromise
    rules: Rules[Any]
    #: The published state.
    load: Callable[[Game], Any]
    #: For each seat's texts, the secrets that they name and that it will not know after this draft.
    leaks: Callable[[Draft, Mapping[int, Sequence[str]]], dict[int, list[list[str]]]]
    #: Raises Refused, through `gm.archive.faults`, unless the game in a file can be played and shown.
    vet: Callable[[schema.Game], None]
    settings_form: type[SettingsForm]
    #: A URLconf for a seat's pages, among them one named "desk".
    urls: str
    #: One for the GM's, among them "overview" and, for a live game, "table". Its namespace is `<key>-gm`.
    gm_urls: str
    api: Api
    #: Tells the story of a game that is over.
    replay: Callable[[Replay], Telling]
    word_problem: Callable[[Problem], str]
    word_ruling: Callable[[Json], str]
    #: Takes a scenario and the path of a class table, if any. Raises BadFile.
    adjudicate: Callable[[Json, Path | None], Verdict]
    #: Plays a few turns of a new game with this GM.
    make_demo: Callable[[User, str], Game]
    #: For a game with rows of its own: writes an outcome's snapshot to them.
    save: Callable[[Game, Json], None] = lambda game, snapshot: None
    #: Makes those rows anew from the snapshots of all published turns, in order.
    restore: Callable[[Game, Sequence[Json]], None] = lambda game, snapshots: None
    #: What a seat's player has written for himself alone, for an export; and the way back.
    private: Callable[[Seat], Json] = lambda seat: {}
    restore_private: Callable[[Seat, Json], None] = lambda seat, private: None
    #: As much of the published state as `rules.accept` reads, where that is quicker to load.
    load_for_accepting: Callable[[Game], Any] | None = None
    #: Takes a turn's snapshots without a ruling and with it. Raises Refused if it grows past a limit.
    check_growth: Callable[[Json, Json], None] = lambda before, after: None
    #: In words, the orders that were accepted when they were sent and that this draft rejects.
    void_orders: Callable[[Draft], list[str]] = lambda draft: []
    #: Style sheets for all its pages, as static files.
    styles: Sequence[str] = ()
    customs: Customs = Customs()
    bot: Bot | None = None
    #: It needs a bot.
    practice: Practice | None = None
    #: A turn's title, from the name of its phase. Without it, turns go by their numbers.
    word_phase: Callable[[str], str] | None = None
    #: With it, these and each seat's thread with the GM are the only ones. Without it, any seats may talk.
    rooms: Callable[[Game], Sequence[Room]] | None = None
    #: A URLconf for pages about no one game, in the namespace `<key>-site`. The home page then includes
    #: the part "account/links".
    site_urls: str | None = None


KINDS: dict[str, Kind] = {}


def register(kind: Kind) -> None:
    KINDS[kind.key] = kind
