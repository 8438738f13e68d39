"""The games that this site hosts. A game's app registers itself; the host imports no game."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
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
    from gm.models import Draft, Game, Seat, User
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
class Kind:
    """A game. Its templates are in `<reader>/<key>/`, and its URLs are in the namespace `<key>`."""

    key: str
    name: StrOrPromise
    rules: Rules[Any]
    #: The published state, from the game's own rows.
    load: Callable[[Game], Any]
    #: Writes an outcome's snapshot to those rows.
    save: Callable[[Game, Json], None]
    #: Makes those rows anew from the snapshots of all published turns, in order.
    restore: Callable[[Game, Sequence[Json]], None]
    #: For each seat's texts, the secrets that they name and that it will not know after this draft.
    leaks: Callable[[Draft, Mapping[int, Sequence[str]]], dict[int, list[list[str]]]]
    #: What a seat's player has written for himself alone, for an export; and the way back.
    private: Callable[[Seat], Json]
    restore_private: Callable[[Seat, Json], None]
    #: Raises Refused, through `gm.archive.faults`, unless the game in a file can be played and shown.
    vet: Callable[[schema.Game], None]
    settings_form: type[SettingsForm]
    #: A URLconf for a seat's pages, among them one named "desk".
    urls: str
    #: One for the GM's, among them "overview". Its namespace is `<key>-gm`.
    gm_urls: str
    #: Tells the story of a game that is over.
    replay: Callable[[Replay], Telling]
    word_problem: Callable[[Problem], str]
    word_ruling: Callable[[Json], str]
    #: Takes a scenario and the path of a class table, if any. Raises BadFile.
    adjudicate: Callable[[Json, Path | None], Verdict]
    #: Plays a few turns of a new game with this GM.
    make_demo: Callable[[User, str], Game]
    bot: Bot
    practice: Practice


KINDS: dict[str, Kind] = {}


def register(kind: Kind) -> None:
    KINDS[kind.key] = kind
