"""Fresh codes and names (1.4). The real and the false come from the same pools, and never twice."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import count

from dice import Dice, Key
from factions.rules import naming
from factions.rules.world import World
from gm.contract.matching import fold

_NOTEBOOK_IDS = range(1000, 10_000)


class Inventor:
    def __init__(self, world: World, dice: Dice, reserved: Iterable[str] = ()) -> None:
        self._world = world
        self._dice = dice
        self._reserved = reserved

    def code(self, key: Key) -> str:
        return self._fresh((*key, "code"), naming.codes(self._world.settings.language))

    def name(self, key: Key) -> str:
        return self._fresh((*key, "name"), naming.real_names(self._world.settings.language))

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

    def _fresh(self, key: Key, pool: naming.Pool) -> str:
        spellings = map(pool.spell, self._draws(key, pool.size))
        fresh = next(each for each in spellings if fold(each) not in self._taken)
        self._taken.add(fold(fresh))
        return fresh

    def _draws(self, key: Key, size: int) -> Iterator[int]:
        return (self._dice.below((*key, attempt), size) for attempt in count())

    @cached_property
    def _taken(self) -> set[str]:
        world = self._world
        taken = [*self._reserved, *world.factions, *world.codes()]
        taken += (character.name for character in world.characters.values())
        taken += (code for crime in world.crimes for code in (crime.victim, *crime.culprits))
        taken += (text for lead in world.leads if lead.lie for text in (lead.about, lead.value))
        return set(map(fold, taken))
