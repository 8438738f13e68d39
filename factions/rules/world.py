"""The true state of a game between two turns.

A faction is known by its name, a character or sponsor by its code, and a notebook by its id.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator

from factions.rules.classes import DEFAULT_TABLE, Class, ClassTable, in_order, open_to, with_authors_rules
from factions.rules.classes import KINDS as KINDS
from factions.rules.classes import Kind as Kind
from factions.rules.naming import Language
from gm.contract.matching import fold
from gm.contract.rules import Json

Mode = Literal["kill", "capture", "alive"]
#: How a character died, as his own faction learns it (11). "gone" is the end of 10.1.
Fate = Literal["fight", "captive", "sudden", "gone"]
Offence = Literal["robbery", "murder", "capture", "neutralised"]
Topic = Literal[
    "robbery",
    "murder",
    "notebook",
    "neutralised",
    "sponsor_lost",
    "culprit",
    "name",
    "faction",
    "class",
    "sponsor",
    "no_more_sponsors",
    "suspect",
]

#: What a list of the GM's own holds.
Sort = Literal["code", "name"]

SORTS: tuple[Sort, ...] = get_args(Sort)
MODES: tuple[Mode, ...] = get_args(Mode)
DEFAULT_DEFENCE: Mode = "kill"


def _stored_table(table: Any) -> Any:
    rows = isinstance(table, Mapping) and all(isinstance(row, Mapping) for row in table.values())
    return with_authors_rules(table) if rows else table


@dataclass(frozen=True)
class Settings:
    language: Language = "en"
    classes: Annotated[ClassTable, BeforeValidator(_stored_table)] = field(
        default_factory=lambda: DEFAULT_TABLE
    )
    informers: bool = True
    informers_from: int = 13
    informers_every: int = 1
    #: A tip on each rival, and not one on all of them.
    informers_each_rival: bool = True
    #: In every turn, a faction gives away a code for each free character that it has beyond so many.
    informers_crowd: int | None = 6
    #: The codes of such a crowd come with real names.
    informers_names: bool = True
    turn_limit: int | None = None
    deals: bool = True
    # The numbers of 13.1. A stored game that lacks one has the figure here, so none may change.
    start_coins: int = 200
    start_sponsors: int = 4
    clan_coins: int = 50
    squad_recruits: int = 2
    sponsor_income: int = 5
    loot: int = 20
    notebook_dice: int = 10
    captive_attack: int = 2
    captive_neutralise: int = 1
    captive_sponsors: int = 1
    #: The class of a squad's free recruits.
    squad_class: Class = "fighter"
    #: The GM's own part of the rulebook, in Markdown. No rule reads it.
    rulebook_text: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "classes", {each: self.classes[each] for each in in_order(self.classes)})

    def coins(self, kind: Kind) -> int:
        """What a faction starts with (1.2)."""
        return self.start_coins + (self.clan_coins if kind == "mafia" else 0)

    def free_recruits(self, kind: Kind) -> dict[Class, int]:
        """Whom a faction gets at no cost (1.2). With no GM to name their class, they are of the cheapest."""
        if kind != "police" or not self.squad_recruits:
            return {}
        class_ = self.squad_class if self.squad_class in self.classes else self.cheapest(kind)
        return {class_: self.squad_recruits}

    def cheapest(self, kind: Kind) -> Class:
        """Of the classes that are open to the kind or, if none is, of all."""
        return min(open_to(self.classes, kind) or self.classes, key=lambda class_: self.classes[class_].price)

    def can_found(self, kind: Kind) -> bool:
        """Whether a faction of this kind can have anybody in its first roster (1.3)."""
        prices = (self.classes[class_].price for class_ in open_to(self.classes, kind))
        return bool(self.free_recruits(kind)) or any(price <= self.coins(kind) for price in prices)


#: What stored settings mean by a key that they lack: the game goes on under the rules that it began with.
WHEN_ABSENT: Json = {
    "deals": False,
    "informers_each_rival": False,
    "informers_names": False,
    "informers_crowd": None,
}


def completed(stored: Json) -> Json:
    """A game's stored settings with what they lack. A game that has none yet is a new one."""
    return WHEN_ABSENT | stored if stored else {}


@dataclass(frozen=True)
class Faction:
    name: str
    seat: int
    kind: Kind
    coins: int = 0
    npc: bool = False
    out: bool = False
    defence: Mode = DEFAULT_DEFENCE
    receiver: str | None = None
    #: The latest guard orders and standing orders, which go on if the faction sends nothing (2.6).
    kept: tuple[Json, ...] = ()


@dataclass(frozen=True)
class Character:
    code: str
    name: str
    faction: str
    class_: Class
    #: The faction that has him captive.
    holder: str | None = None
    fate: Fate | None = None
    #: The character's codes before the GM changed them. They stay valid, since rivals' leads have them.
    former: tuple[str, ...] = ()

    @property
    def codes(self) -> tuple[str, ...]:
        return (self.code, *self.former)

    @property
    def alive(self) -> bool:
        return self.fate is None

    @property
    def free(self) -> bool:
        return self.fate is None and self.holder is None


@dataclass(frozen=True)
class Sponsor:
    code: str
    faction: str
    #: A lost sponsor is kept, so that its code is never given out again.
    lost: bool = False
    former: tuple[str, ...] = ()

    @property
    def codes(self) -> tuple[str, ...]:
        return (self.code, *self.former)


@dataclass(frozen=True)
class Notebook:
    id: str
    faction: str
    #: None while the notebook is hidden.
    carrier: str | None
    hiders: tuple[str, ...] = ()


@dataclass(frozen=True)
class Crime:
    turn: int
    offence: Offence
    victim: str
    culprits: tuple[str, ...]
    #: The faction whose loss it was; a civilian has none.
    loser: str | None = None
    notebook: bool = False


@dataclass(frozen=True)
class Lead:
    """What a faction was told. The last two fields are truth, and no view shows them."""

    faction: str
    turn: int
    #: The kind of order that brought the lead, or "fight", "questioning", "informer", "notice" or "gm".
    source: str
    what: Topic
    about: str
    value: str = ""
    confirmed: bool = True
    lie: bool = False
    #: The culprit whom an inquest's lie stands for, so that he always has the same double (9.6).
    instead_of: str = ""


@dataclass(frozen=True)
class Listing:
    """A change to one of the GM's own lists (1.4). No view shows it."""

    turn: int
    sort: Sort
    added: tuple[str, ...] = ()
    struck: tuple[str, ...] = ()


@dataclass(slots=True)
class World:
    settings: Settings = field(default_factory=Settings)
    #: The turn to be played next.
    turn: int = 0
    factions: dict[str, Faction] = field(default_factory=dict)
    characters: dict[str, Character] = field(default_factory=dict)
    sponsors: dict[str, Sponsor] = field(default_factory=dict)
    notebooks: dict[str, Notebook] = field(default_factory=dict)
    crimes: list[Crime] = field(default_factory=list)
    leads: list[Lead] = field(default_factory=list)
    listings: list[Listing] = field(default_factory=list)

    def copy(self) -> "World":
        """A world that can be changed without changing this one."""
        return replace(
            self,
            factions=dict(self.factions),
            characters=dict(self.characters),
            sponsors=dict(self.sponsors),
            notebooks=dict(self.notebooks),
            crimes=list(self.crimes),
            leads=list(self.leads),
            listings=list(self.listings),
        )

    def playing(self) -> list[Faction]:
        return [faction for faction in self.factions.values() if not faction.out]

    def members(self, faction: str) -> list[Character]:
        return [character for character in self.characters.values() if character.faction == faction]

    def free(self, faction: str) -> list[Character]:
        return [each for each in self.characters.values() if each.faction == faction and each.free]

    def captives(self, holder: str) -> list[Character]:
        return [character for character in self.characters.values() if character.holder == holder]

    def sponsors_of(self, faction: str) -> list[str]:
        return [each.code for each in self.sponsors.values() if each.faction == faction and not each.lost]

    def coded(self) -> list[Character | Sponsor]:
        return [*self.characters.values(), *self.sponsors.values()]

    def codes(self) -> list[str]:
        """Every code that anybody has or had."""
        return [code for each in self.coded() for code in (each.code, *each.former)]

    def bearer(self, typed: str) -> Character | Sponsor | None:
        """Whoever has or had this code."""
        wanted = fold(typed)
        for each in self.coded():
            if fold(each.code) == wanted or (each.former and wanted in map(fold, each.former)):
                return each
        return None

    def crimes_against(self, typed: str) -> list[Crime]:
        victim = self.bearer(typed)
        codes = set(map(fold, victim.codes if victim else [typed]))
        return [crime for crime in self.crimes if fold(crime.victim) in codes]

    def in_evidence(self) -> set[str]:
        """Every code and name that a crime or a lead has, folded."""
        texts = [text for crime in self.crimes for text in (crime.victim, *crime.culprits)]
        texts += (text for lead in self.leads for text in (lead.about, lead.value))
        return set(map(fold, texts))

    def price(self, character: Character) -> int:
        return self.settings.classes[character.class_].price
