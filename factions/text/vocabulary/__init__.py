"""The words of orders, from a file for each language. All are in use at once, since players mix them.

A table of a file lists, under each meaning, its phrases with commas between. In a phrase `*` is any
ending, `|` parts the words that may stand in one place, `#` is a number, and `…` is a few words of any
kind. Of two phrases that fit, the longer wins, and a whole word beats one with `*`.

| table | holds |
|---|---|
| `written` | the wording of the written form; the first word of a class is its wording too |
| `class`, `classes` | a class, which takes the endings below; all of a class in one word |
| `kind`, `count`, `people` | kinds of faction; numbers; "the rest" and "all" |
| `cue` | what `factions.text.senses` tells an order by |
| `mark` | what qualifies an order, or casts doubt on it |
| `link`, `filler` | what joins or parts people and clauses; what says nothing |
| `unknown` | ordinary words that a `*` would otherwise catch |

`endings` are those that a code, a name or a class may take. `fleeting` gives what the end of a stem may
turn into before one. A word that starts almost as one of `misspelt` does is read as that one. A full stop
after one of `abbreviations` ends no sentence, and a verb with one of `past_endings` is no cue.
"""

import tomllib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple, get_args

from rapidfuzz.distance import OSA

from factions.rules.naming import Language
from gm.contract.matching import key_fold

_TABLES = ("classes", "kind", "count", "cue", "mark", "people", "link", "filler", "unknown")
_GAP, _LONGEST_GAP = "…", 10
#: What stands for a comma, and for the end of a sentence, among the words that phrases are sought in.
COMMA, STOP = ",", "."
_UNHEARD = dict.fromkeys(map(ord, "'’ʼ`\u0300\u0301"))


@lru_cache(maxsize=16384)
def normal(word: str) -> str:
    """A word as it is looked up: without letter case, stress, apostrophes or ё."""
    return key_fold(unicodedata.normalize("NFC", word).translate(_UNHEARD))


@cache
def _file(language: str) -> dict[str, Any]:
    return tomllib.loads((files(__name__) / f"{language}.toml").read_text("utf-8"))


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",")]


def _everywhere(key: str) -> Iterator[Any]:
    return (file[key] for file in map(_file, get_args(Language)) if key in file)


@cache
def listed(key: str) -> frozenset[str]:
    """One of the plain lists, such as `endings`, of all languages."""
    return frozenset(item for text in _everywhere(key) for item in _items(text))


@cache
def table(key: str) -> Mapping[str, list[str]]:
    """One of the tables, of all languages."""
    merged: dict[str, list[str]] = {}
    for each in _everywhere(key):
        for meaning, text in each.items():
            merged.setdefault(meaning, []).extend(_items(text))
    return merged


def written(language: str) -> Mapping[str, str]:
    file = _file(language)
    return {class_: _items(words)[0] for class_, words in file["class"].items()} | dict(file["written"])


class Found(NamedTuple):
    #: How many words it takes.
    length: int
    #: The more letters of it were spelled out in the file, the surer it is.
    weight: int
    table: str
    meaning: str


@dataclass(frozen=True)
class _Phrase:
    #: The words after the first, each as its alternatives.
    rest: tuple[tuple[str, ...], ...]
    table: str
    meaning: str


@cache
def _phrases() -> Mapping[str, list[_Phrase]]:
    """By their first word."""
    index: dict[str, list[_Phrase]] = {}
    for name in _TABLES:
        for meaning, phrases in table(name).items():
            for phrase in phrases:
                first, *rest = (_alternatives(place) for place in phrase.split())
                for word in first:
                    index.setdefault(word, []).append(_Phrase(tuple(rest), name, meaning))
    return index


def _alternatives(place: str) -> tuple[str, ...]:
    return (place,) if place == _GAP else tuple(map(normal, place.split("|")))


@lru_cache(maxsize=4096)
def _starting_with(word: str) -> list[tuple[int, _Phrase]]:
    index = _phrases()
    keys = {f"{word[:size]}*": size for size in range(2, min(len(word), 20) + 1)} | {word: 100}
    if word.isdecimal():
        keys["#"] = 1
    return [(weight, phrase) for key, weight in keys.items() for phrase in index.get(key, ())]


def phrase_at(words: Sequence[str], place: int) -> Found | None:
    """The best phrase that starts at that place among normal words."""
    found = (
        Found(end - place, weight, phrase.table, phrase.meaning)
        for weight, phrase in _starting_with(words[place])
        if (end := _end(phrase.rest, words, place + 1))
    )
    return max(found, key=lambda each: each[:2], default=None)


def _end(rest: Sequence[tuple[str, ...]], words: Sequence[str], place: int) -> int | None:
    if not rest:
        return place
    if rest[0] != (_GAP,):
        fits = place < len(words) and any(_fits(pattern, words[place]) for pattern in rest[0])
        return _end(rest[1:], words, place + 1) if fits else None
    for after in range(place, min(place + _LONGEST_GAP, len(words)) + 1):
        ahead = words[after] if after < len(words) else STOP
        # A gap at the end of a phrase runs to the next comma.
        if end := _end(rest[1:], words, after) if rest[1:] else ahead in (COMMA, STOP) and after:
            return end
        if ahead == STOP:
            break
    return None


def _fits(pattern: str, word: str) -> bool:
    if pattern == "#":
        return word.isdecimal()
    return word.startswith(pattern[:-1]) if pattern.endswith("*") else word == pattern


@lru_cache(maxsize=4096)
def respelt(word: str) -> str:
    """The word with a slip in one of the commonest terms mended; as it is, if it has none."""
    for term in sorted(term for term in listed("misspelt") if term[0] == word[0]):
        for size in (len(term), len(term) - 1, len(term) + 1):
            mended = term + word[size:]
            if len(word) >= size and OSA.distance(term, word[:size]) == 1 and phrase_at([mended], 0):
                return mended
    return word
