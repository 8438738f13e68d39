"""Fresh codes and names (1.4). The real and the false come from the same pools, and never twice."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import count, islice

from dice import Dice, Key
from factions.rules import naming, own_lists
from factions.rules.world import Sort, World
from gm.contract.matching import fold

_NOTEBOOK_IDS = range(1000, 10_000)
#: Draws from a whole list of the GM's, before one is made from what is left of it.
_TRIES = 20


class Inventor:
    def __init__(self, world: World, dice: Dice, reserved: Iterable[str] = ()) -> None:
        self._world = world
        self._dice = dice
        self._reserved = reserved
        self._lists: dict[tuple[Sort, int], list[str]] = {}
        #: What the generator made because a list of the GM's had run out.
        self.stopgaps: dict[Sort, list[str]] = {}

    def code(self, key: Key) -> str:
        return self._deal(key, "code", naming.codes(self._world.settings.language))

    def name(self, key: Key) -> str:
        return self._deal(key, "name", naming.real_names(self._world.settings.language))

    def sect_name(self, key: Key) -> str:
        names = naming.sect_names(self._world.settings.language)
        return self._fresh((*key, "sect"), names)

    def reserve(self, text: str) -> str:
        """Keep a code or name of the GM's own from being drawn."""
        self._taken.add(fold(text))
        return text

    def notebook_id(self, key: Key, strays: Collection[str] = ()) -> str:
        """A number that says nothing of whose the notebook was."""
        numbers = self._draws((*key, "notebook"), len(_NOTEBOOK_IDS))
        ids = (str(_NOTEBOOK_IDS[number]) for number in numbers)
        return next(each for each in ids if each not in self._world.notebooks and each not in strays)

    def is_free(self, text: str) -> bool:
        return fold(text) not in self._taken and fold(text) not in self._told

    def _deal(self, key: Key, sort: Sort, pool: naming.Pool) -> str:
        listed = self._listed(sort)
        if listed and (dealt := self._from_list((*key, sort, "own"), listed)):
            return self.reserve(dealt)
        fresh = self._fresh((*key, sort), pool)
        if listed:
            self.stopgaps.setdefault(sort, []).append(fresh)
        return fresh

    def _listed(self, sort: Sort) -> list[str]:
        # A ruling may change a list in the course of the turn.
        version = (sort, len(self._world.listings))
        if version not in self._lists:
            self._lists[version] = own_lists.entries(self._world.listings, sort)
        return self._lists[version]

    def _from_list(self, key: Key, listed: list[str]) -> str | None:
        """It draws from the whole list first, so that one deal seldom depends on the turn's others."""
        for number in islice(self._draws(key, len(listed)), _TRIES):
            if self.is_free(listed[number]):
                return listed[number]
        left = list(filter(self.is_free, listed))
        return left[self._dice.below((*key, "left"), len(left))] if left else None

    def _fresh(self, key: Key, pool: naming.Pool) -> str:
        spellings = map(pool.spell, self._draws(key, pool.size))
        fresh = next(each for each in spellings if fold(each) not in self._taken)
        self._taken.add(fold(fresh))
        return fresh

    def _draws(self, key: Key, size: int) -> Iterator[int]:
        return (self._dice.below((*key, attempt), size) for attempt in count())

    @cached_property
    def _told(self) -> set[str]:
        """A true lead may hold a name that the GM has changed since, which a short list would deal again."""
        return self._world.in_evidence()

    @cached_property
    def _taken(self) -> set[str]:
        world = self._world
        taken = [*self._reserved, *world.factions, *world.codes()]
        taken += (character.name for character in world.characters.values())
        taken += (code for crime in world.crimes for code in (crime.victim, *crime.culprits))
        taken += (text for lead in world.leads if lead.lie for text in (lead.about, lead.value))
        return set(map(fold, taken))
