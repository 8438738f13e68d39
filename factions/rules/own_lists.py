"""The GM's own lists of codes and real names (1.4), and how much is left of them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from factions.rules.world import Listing, Sort, World
from gm.contract.matching import fold

#: A list is low with fewer entries left than this, or than so many turns would use.
_FEWEST, _TURNS_AHEAD = 20, 3
#: About how many codes or names a founding takes.
_A_FOUNDING = 12
#: A list can be guessed through if more than one entry in so many is a living character's.
_SAFE_ODDS = 10
#: It is a numbered series if so many entries, on average, differ only in their digits.
_SERIES = 5


def entries(listings: Iterable[Listing], sort: Sort) -> list[str]:
    listed: dict[str, None] = {}
    for listing in listings:
        if listing.sort == sort:
            struck = set(listing.struck)
            listed = {each: None for each in listed if each not in struck} | dict.fromkeys(listing.added)
    return list(listed)


def in_use(world: World) -> list[str]:
    """Every code and name that anybody has, or that anybody was told, truly or not."""
    texts = [*world.factions, *world.codes(), *(each.name for each in world.characters.values())]
    texts += (code for crime in world.crimes for code in (crime.victim, *crime.culprits))
    texts += (text for lead in world.leads for text in (lead.about, lead.value) if text)
    return list(dict.fromkeys(texts))


@dataclass(frozen=True)
class Stock:
    sort: Sort
    listed: list[str]
    #: Those that can still be dealt.
    left: list[str]
    #: How many the next few turns may take.
    needed: int
    #: How many are those of living characters.
    living: int

    @property
    def out(self) -> bool:
        return bool(self.listed) and not self.left

    @property
    def low(self) -> bool:
        return bool(self.listed) and len(self.left) < self.needed

    @property
    def odds(self) -> int | None:
        """One blind guess from the list in so many would hit somebody, if that is too few."""
        return round(len(self.listed) / self.living) if self.living * _SAFE_ODDS > len(self.listed) else None

    @property
    def numbered(self) -> bool:
        """Whether a player could spell most of it from the few entries that he has."""
        stems = {re.sub(r"\d", "", fold(each)) for each in self.listed}
        return bool(stems) and len(stems) * _SERIES <= len(self.listed)


def stock(world: World, sort: Sort, unfounded: int = 0) -> Stock:
    """`unfounded` factions have yet to be dealt their people."""
    listed, used = entries(world.listings, sort), set(map(fold, in_use(world)))
    left = [each for each in listed if fold(each) not in used]
    alive = {fold(getattr(each, sort)) for each in world.characters.values() if each.alive}
    coming = unfounded * _A_FOUNDING
    first = min((each.turn for each in world.listings if each.sort == sort), default=0)
    # The set-up takes as many as several turns do.
    turns = max(world.turn - first, 1) + (0 if first else _TURNS_AHEAD)
    needed = coming + max(_FEWEST, _TURNS_AHEAD * (len(listed) - len(left)) // turns)
    living = sum(fold(each) in alive for each in listed) + min(coming // 2, len(left))
    return Stock(sort, listed, left, needed, living)
