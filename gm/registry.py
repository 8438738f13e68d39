"""The games that this site hosts. A game's app registers itself; the host imports no game."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest
from django_stubs_ext import StrOrPromise

from dice import Dice
from gm.archive import schema
from gm.contract.bot import Bot
from gm.contract.rules import Json, Problem, Rules
from gm.games.replay import Replay, ReplayPages
from gm.models import Draft, Game, Seat, Turn, User
from gm.web.forms.rules import SettingsForm
from gm.web.pasting import Pasted, Understood


@dataclass(frozen=True)
class Verdict:
    """What `adjudicate` prints for a scenario: as data, and in words."""

    summary: Json
    account: str


@dataclass(frozen=True)
class Level:
    """How the rivals play in solo practice."""

    name: StrOrPromise
    hint: StrOrPromise
    bot: Bot


@dataclass(frozen=True)
class Side:
    """What a solo player can play as."""

    name: StrOrPromise
    hint: StrOrPromise
    #: By its name in Lucide.
    icon: str


@dataclass(frozen=True)
class Lesson:
    """A short first game. Each of its player's pages includes the part "player/guide"."""

    name: StrOrPromise
    hint: StrOrPromise
    bot: Bot
    seats: int
    settings: Callable[[], Json]
    #: The player's submission for turn 0, from his view.
    set_up: Callable[[Json, Dice], Json]


@dataclass(frozen=True)
class Practice:
    """A game that one person plays against bots."""

    #: The numbers of seats on offer.
    sizes: Sequence[int]
    #: By key, the easiest first. Where none is asked for, it is the last.
    levels: Mapping[str, Level]
    lesson: Lesson
    #: Settings for a practice game. They must include a turn limit, since no GM can end it.
    settings: Callable[[], Json]
    sides: Mapping[str, Side]
    #: The player's submission for turn 0, from a side's key and his view.
    set_up: Callable[[str, Json, Dice], Json]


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
class Customs:
    """Where games differ in how they are hosted."""

    #: The numbers of players that it can start with; any, if there are none.
    sizes: Sequence[int] = ()
    #: What the form for a new game offers first.
    usual_size: int = 3
    #: What a new game's form starts with.
    turn_hours: int = 48
    auto_publish: bool = False
    #: Whether the rules make up names, and so need a language.
    generates_names: bool = True
    #: Whether a set-up depends on the settings. If not, they can be changed until the start.
    set_up_binds: bool = True
    #: Where a set-up is only the player's name: that submission. A seat played through the GM gets it.
    set_up_by_name: Callable[[str], Json] | None = None
    #: Whether a seat has a public description, which the game's pages then show.
    describes_seats: bool = False
    #: Whether a new seat can join a running game, by a ruling that `gm.contract.rules.seats_joining` reads.
    #: The game then has pages named "newcomer": the GM's, and under `site` an accepted applicant's.
    joins_late: bool = False
    #: Whether its pages suggest orders, which a GM can then turn off.
    suggests_orders: bool = False
    #: If not, the GM can end a game only in a draw.
    gm_names_winners: bool = True
    #: If not, only the set-up has dice, and a later receipt shows no salt.
    rolls_every_turn: bool = True
    #: Whether it can be played at a live table.
    live: bool = False
    #: The only threads besides everybody's and each seat's with the GM. Without it, any seats may talk.
    rooms: Callable[[Game], Sequence[Room]] | None = None


@dataclass(frozen=True)
class Api:
    """What a game adds to the host's routes under /api/v1/."""

    #: A URLconf, if it has routes of its own.
    urls: str | None
    #: The types of what a seat may send and of what a GM may rule, which pydantic describes in the schema.
    submissions: Any
    rulings: Any
    #: Reads a ruling for a turn as the game's forms would have made it, or raises Refused. It also gives what
    #: that replaces; see `gm.turns.rulings.add`.
    ruling: Callable[[Json, Turn], tuple[Json, Json | None]]


@dataclass(frozen=True)
class Storage:
    """Where a game keeps its published state. One with no rows of its own needs just the first two."""

    load: Callable[[Game], Any]
    #: Raises Refused, through `gm.archive.errors`, unless the game in a file can be played and shown.
    check_import: Callable[[schema.Game], None]
    #: Writes an outcome's snapshot to the game's own rows.
    save: Callable[[Game, Json], None] = lambda game, snapshot: None
    #: Makes those rows anew from the snapshots of all published turns, in order.
    restore: Callable[[Game, Sequence[Json]], None] = lambda game, snapshots: None
    #: What a seat's player has written for himself alone, for an export.
    private: Callable[[Seat], Json] = lambda seat: {}
    #: Stores what `private` gave, in an import.
    restore_private: Callable[[Seat, Json], None] = lambda seat, private: None
    #: As much of the published state as `rules.accept` reads, where that is quicker to load.
    load_for_accepting: Callable[[Game], Any] | None = None
    #: Takes a turn's snapshots without a ruling and with it. Raises Refused if the game grows past a limit.
    check_growth: Callable[[Json, Json], None] = lambda before, after: None


@dataclass(frozen=True)
class Pages:
    #: The game's templates are in `<reader>/<folder>/`.
    folder: str
    #: A module with lists of routes. `player`, in the namespace `<key>`, has "desk" and "orders". `gm`, in
    #: `<key>-gm`, has "overview" and, for a live game, "table". `site`, in `<key>-site`, is for pages about
    #: no one game, and may be left out.
    urls: str
    settings_form: type[SettingsForm]
    #: Tells the story of a game that is over.
    replay: Callable[[Replay], ReplayPages]
    #: Style sheets for all its pages, as static files.
    styles: Sequence[str] = ()
    #: Whether the home page includes its part "account/links", beside the link to a new game.
    home_links: bool = False
    #: Its icon, by its name in Lucide.
    icon: str = "dices"
    #: Whether its Persian pages write Persian digits. See `gm.web.digits` for what stays as it is.
    persian_digits: bool = False


@dataclass(frozen=True)
class Wording:
    """The game's codes in the reader's language, as plain text."""

    problem: Callable[[Problem], str]
    ruling: Callable[[Json], str]
    #: A turn's title in a phased game, from the name of its phase.
    phase: Callable[[str], str] = str
    #: The entries that the game itself makes in the log, by code. `%(seat)s` stands for a seat's title.
    log: Mapping[str, StrOrPromise] = field(default_factory=dict)
    #: A few sentences on a draft that the GM is offered for his public news. They may hint at secrets.
    chronicle: Callable[[Draft], str] = lambda draft: ""
    #: What the game is, in a line or two for somebody who has never played it.
    pitch: StrOrPromise = ""
    #: How a game that is over ended, if the titles of the seats that won are not the way to say it.
    result: Callable[[Game], str] | None = None


@dataclass(frozen=True)
class Tools:
    """What a game can offer besides being played by people."""

    #: For each seat's texts, the secrets that they name and that it will not know after this draft.
    leaks: Callable[[Draft, Mapping[int, Sequence[str]]], dict[int, list[list[str]]]]
    #: In words, the orders that were accepted when they were sent and that this draft rejects.
    void_orders: Callable[[Draft], list[str]] = lambda draft: []
    #: Whether the GM must see this draft, even in a game that publishes by itself.
    needs_review: Callable[[Draft], bool] = lambda draft: False
    #: Runs a scenario for the command `adjudicate`, given the values of its options. Raises BadFile.
    adjudicate: Callable[[Json, Mapping[str, Any]], Verdict] | None = None
    #: The options that the game adds to that command: by name, the arguments of `add_argument`.
    adjudicate_options: Mapping[str, Json] = field(default_factory=dict)
    #: Plays a few turns of a new game with this GM, in this language.
    make_demo: Callable[[User, str], Game] | None = None
    bot: Bot | None = None
    #: Reads a player's message as orders, for a chat. The game then also has a player's page named "message".
    read_message: Callable[[HttpRequest, Seat, Turn, Pasted], Understood] | None = None
    #: Solo practice, which needs a bot.
    practice: Practice | None = None


@dataclass(frozen=True)
class Kind:
    """A game that the site can host."""

    key: str
    name: StrOrPromise
    rules: Rules[Any]
    #: Whether its turns are named phases, in which only some seats move and a ruling takes effect at once.
    #: If not, they are numbered, all seats give orders in each, and rulings are made in review.
    phased: bool
    storage: Storage
    pages: Pages
    api: Api
    wording: Wording
    tools: Tools
    customs: Customs = Customs()

    def template(self, part: str) -> str:
        """The game's own template for a part of a host's page: "gm/log" is `gm/<folder>/log.html`."""
        reader, name = part.split("/")
        return f"{reader}/{self.pages.folder}/{name}.html"


#: What the host's pages include from every game.
PARTS = (
    *("player/tabs", "player/report", "player/submission", "player/turn_sheet"),
    *("member/rules", "parts/entrant"),
    *(
        "gm/settings",
        "gm/warnings",
        "gm/changes",
        "gm/difference",
        "gm/log",
        "gm/news",
        "gm/world",
        "gm/ruling_menu",
    ),
    *("replay/ending", "replay/overview", "replay/truth", "replay/belief"),
)

KINDS: dict[str, Kind] = {}


def register(kind: Kind) -> None:
    """Raises ImproperlyConfigured for a missing template, which would otherwise show in mid-game."""
    optional = {"account/links": kind.pages.home_links, "player/guide": kind.tools.practice}
    needed = map(kind.template, [*PARTS, *(part for part, used in optional.items() if used)])
    engine: Json = settings.TEMPLATES[0]
    folders = list(map(Path, engine["DIRS"]))
    if missing := [name for name in needed if not any((folder / name).is_file() for folder in folders)]:
        raise ImproperlyConfigured(f"The game {kind.key} lacks the templates {', '.join(missing)}.")
    KINDS[kind.key] = kind


def kind_of(game: Game) -> Kind:
    return KINDS[game.kind_key]
