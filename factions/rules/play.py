"""A turn in progress: the world as it changes, the dice, and the record of what happens."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from dice import Dice, Faces, Key
from factions.rules.classes import Class
from factions.rules.events import Event, Listed, News, Notice, Secret, Step
from factions.rules.inventing import Inventor
from factions.rules.overrides import Overrides, WrongFaces
from factions.rules.world import Character, Crime, Lead, Offence, Sponsor, Topic, World
from gm.contract.matching import fold


class Play:
    def __init__(self, world: World, overrides: Overrides, dice: Dice) -> None:
        self.world = world.copy()
        self.overrides = overrides
        self.dice = dice
        self.invent = Inventor(self.world, dice, [*overrides.codes.values(), *overrides.names.values()])
        self.events: list[Event] = []
        self.step: Step = "start"
        self.during: Listed | None = None
        #: Who took each of this turn's prisoners, and so guards him (7.1).
        self.takers: dict[str, tuple[str, ...]] = {}
        #: Notebooks that have no use left this turn (8.2, 8.6).
        self.spent: set[str] = set()
        #: The sponsors that each faction has neutralised this turn, as its orders named them (2.7).
        self.removed: defaultdict[str, list[str]] = defaultdict(list)
        #: The codes of the characters that a ruling has added this turn.
        self.granted: set[str] = set()
        #: Notebooks that wait for their NPC sect (8.8).
        self.strays: list[str] = []
        self.index()

    # The record

    def note(self, code: Secret, /, **data: Any) -> None:
        self.events.append(Event(code, data, self.step, self.during))

    def tell(self, faction: str, code: Notice, /, **data: Any) -> None:
        self.events.append(Event(code, data, self.step, self.during, to=faction))

    def announce(self, code: News, /, **data: Any) -> None:
        self.events.append(Event(code, data, self.step, self.during, public=True))

    def give(self, lead: Lead) -> None:
        self.world.leads.append(lead)
        told = {"what": lead.what, "about": lead.about, "value": lead.value}
        self.tell(lead.faction, "lead", **told, confirmed=lead.confirmed)
        if lead.lie:
            self.note("lie", **told)

    def confirm(self, faction: str, source: str, what: Topic, about: str, value: str = "") -> None:
        self.give(Lead(faction, self.world.turn, source, what, about, value))

    def commit(
        self,
        offence: Offence,
        victim: str,
        culprits: Iterable[Character],
        loser: str | None = None,
        notebook: bool = False,
    ) -> None:
        codes = tuple(culprit.code for culprit in culprits)
        self.world.crimes.append(Crime(self.world.turn, offence, victim, codes, loser, notebook))
        self.note("crime", offence=offence, victim=victim, culprits=list(codes), notebook=notebook)

    # Dice

    def roll(self, key: Key, size: int, bonus: int = 0, about: str = "") -> Faces:
        """Roll and record a pool. `about` says whom the roll concerns, where an order rolls several."""
        if not size + bonus:
            return ()
        faces = self.overrides.faces.get(key)
        if faces is None:
            faces = self.dice.roll(key, size + bonus)
        elif len(faces) != size + bonus:
            raise WrongFaces(key, len(faces), size + bonus)
        fixed = key in self.overrides.faces
        self.note("roll", key=list(key), faces=list(faces), bonus=bonus, about=about, fixed=fixed)
        return faces

    def cheapest_first(self, key: Key, characters: Iterable[Character]) -> list[Character]:
        """Sort by the class table's prices, with equal prices in random order (1.6)."""
        price = self.world.price
        ranks = (list(equals) for _, equals in groupby(sorted(characters, key=price), key=price))
        return [character for equals in ranks for character in self._settle(key, equals)]

    def most_expensive(self, key: Key, characters: Sequence[Character]) -> Character | None:
        top = max(map(self.world.price, characters), default=0)
        equals = [character for character in characters if self.world.price(character) == top]
        return self._settle(key, equals)[-1] if equals else None

    def _settle(self, key: Key, equals: list[Character]) -> list[Character]:
        if len(equals) == 1:
            return equals
        by_code = {character.code: character for character in equals}
        return [by_code[code] for code in self.dice.shuffled((*key, "price"), by_code)]

    # The world

    def index(self) -> None:
        """Rebuild the index of codes, which is needed whenever codes have changed."""
        characters = self.world.characters.values()
        self._codes = {fold(code): each.code for each in characters for code in each.codes}

    def character(self, typed: str) -> Character | None:
        """Whoever has this code, living or not, as he is now."""
        code = self._codes.get(fold(typed))
        return self.world.characters[code] if code else None

    def still_free(self, codes: Iterable[str]) -> list[Character]:
        return [each for code in codes if (each := self.world.characters[code]).free]

    def change(self, character: Character, **changes: Any) -> None:
        self.world.characters[character.code] = replace(self.world.characters[character.code], **changes)

    def change_faction(self, name: str, **changes: Any) -> None:
        self.world.factions[name] = replace(self.world.factions[name], **changes)

    def pay(self, faction: str, coins: int) -> None:
        self.change_faction(faction, coins=self.world.factions[faction].coins + coins)

    def enlist(self, key: Key, faction: str, class_: Class, code: str = "", name: str = "") -> Character:
        code = code or self.overrides.codes.get(key) or self.invent.code(key)
        name = name or self.overrides.names.get(code) or self.invent.name(key)
        self.world.characters[code] = Character(code, name, faction, class_)
        self._codes[fold(code)] = code
        return self.world.characters[code]

    def add_sponsors(self, key: Key, faction: str, number: int) -> list[str]:
        codes = [self.invent.code((*key, "sponsor", index)) for index in range(number)]
        self.world.sponsors.update({code: Sponsor(code, faction) for code in codes})
        return codes

    def held(self, holder: str, faction: str) -> int:
        """How many of a faction's members the holder has captive, for the bonuses of 7.2."""
        return sum(captive.faction == faction for captive in self.world.captives(holder))
