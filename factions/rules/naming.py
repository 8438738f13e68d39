"""The pools that codes, real names and sect names are drawn from.

A pool numbers its spellings, so a die picks one without the pool ever being listed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from math import prod
from typing import Literal

from factions.rules.words import en, fa, ru

Language = Literal["en", "ru", "fa"]

# One word from each list, in order, makes a spelling.
Pattern = Sequence[Sequence[str]]

# 14, 18 and 88 are used as hate symbols.
_NUMBERS = [str(number) for number in range(10, 100) if number not in (14, 18, 88)]


@dataclass(frozen=True)
class Pool:
    """Every spelling of its patterns. Russian needs a pattern per gender for the words to agree."""

    patterns: Sequence[Pattern] = field(repr=False)

    @cached_property
    def size(self) -> int:
        return sum(_count(pattern) for pattern in self.patterns)

    def spell(self, number: int) -> str:
        """The spelling with this number, 0 <= number < size. No two match each other when typed."""
        rest = number
        for pattern in self.patterns:
            count = _count(pattern)
            if 0 <= rest < count:
                return _spell(pattern, rest)
            rest -= count
        raise IndexError(f"{number} is outside a pool of {self.size}")


def _count(pattern: Pattern) -> int:
    return prod(map(len, pattern))


def _spell(pattern: Pattern, number: int) -> str:
    chosen = []
    for words in pattern:
        number, index = divmod(number, len(words))
        chosen.append(words[index])
    return " ".join(chosen)


@cache
def codes(language: Language) -> Pool:
    """Call signs such as "Silent Raven 47". One pool serves everyone, so a code's look tells nothing."""
    if language == "en":
        return Pool([(en.ADJECTIVES, en.NOUNS, _NUMBERS)])
    if language == "fa":
        return Pool([(fa.NOUNS, fa.ADJECTIVES, _NUMBERS)])
    return Pool(
        [
            (ru.ADJECTIVES, ru.MASCULINE_NOUNS, _NUMBERS),
            ([_feminine_adjective(word) for word in ru.ADJECTIVES], ru.FEMININE_NOUNS, _NUMBERS),
            ([_neuter_adjective(word) for word in ru.ADJECTIVES], ru.NEUTER_NOUNS, _NUMBERS),
        ]
    )


@cache
def real_names(language: Language) -> Pool:
    """A first name and a surname, such as "Helen Carter"."""
    if language == "en":
        return Pool([(en.FIRST_NAMES, en.SURNAMES)])
    if language == "fa":
        return Pool([(fa.FIRST_NAMES, fa.SURNAMES)])
    return Pool(
        [
            (ru.MALE_NAMES, ru.SURNAMES),
            (ru.FEMALE_NAMES, [_feminine_surname(surname) for surname in ru.SURNAMES]),
        ]
    )


@cache
def sect_names(language: Language) -> Pool:
    """Names of NPC Kira sects, such as "Order of the Pale Moon"."""
    if language == "en":
        return Pool([(en.SECT_KINDS, ["of the"], en.SECT_ADJECTIVES, en.SECT_EMBLEMS)])
    if language == "fa":
        return Pool([(fa.SECT_KINDS, fa.SECT_EMBLEMS, fa.SECT_ADJECTIVES)])
    return Pool([(ru.SECT_KINDS, ru.SECT_ADJECTIVES, ru.SECT_EMBLEMS)])


def _feminine_adjective(masculine: str) -> str:
    return masculine[:-2] + ("яя" if masculine.endswith("ний") else "ая")


def _neuter_adjective(masculine: str) -> str:
    soft = masculine.endswith(("ний", "жий", "чий", "ший", "щий"))
    return masculine[:-2] + ("ее" if soft else "ое")


def _feminine_surname(masculine: str) -> str:
    if masculine.endswith(("ий", "ый", "ой")):
        return _feminine_adjective(masculine)
    if masculine.endswith(("ов", "ев", "ёв", "ин", "ын")):
        return masculine + "а"
    return masculine
