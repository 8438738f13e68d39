"""Finding known codes, names and classes among typed words: whole or in part, inflected or misspelt."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from factions.text import vocabulary
from factions.text.lexing import words_of

#: "member" is anybody of the faction's own, free or not.
Role = Literal["member", "class", "captive", "suspect", "victim", "name", "sponsor", "faction", "notebook"]
#: A word shorter than this has too many neighbours for a slip in it to be mended.
_SHORTEST_MENDED = 5


@dataclass(eq=False)
class Named:
    text: str
    roles: set[Role] = field(default_factory=set)


class Spelling(NamedTuple):
    named: Named
    words: Sequence[str]
    #: If not, it is taken only in full.
    in_part: bool


class Hit(NamedTuple):
    """How a typed word fits a word of some spelling."""

    #: Empty if the word stands as it is spelled.
    ending: str
    misspelt: bool


class Match(NamedTuple):
    named: Sequence[Named]
    #: How many words it takes.
    length: int
    #: Whether nothing but a number is left out.
    whole: bool
    #: The ending of its first inflected word.
    ending: str
    #: Whether an ordinary word may have been taken for it: one misspelt word, or an adjective alone.
    weak: bool


class Index:
    """Those given, and a game's classes."""

    def __init__(self, classes: Collection[str], spellings: Iterable[Spelling] = ()) -> None:
        self.classes = classes
        self._spellings = [*spellings, *_class_spellings(classes)]
        self._hits: dict[tuple[str, bool], dict[str, Hit]] = {}

    @cached_property
    def _places(self) -> dict[str, list[tuple[Spelling, int]]]:
        places: dict[str, list[tuple[Spelling, int]]] = {}
        for spelling in self._spellings:
            for place, word in enumerate(spelling.words):
                places.setdefault(word, []).append((spelling, place))
        return places

    @cached_property
    def _by_stem(self) -> dict[str, dict[str, int]]:
        """The words that have each stem, with the length of the shortest ending that it takes in them."""
        by_stem: dict[str, dict[str, int]] = {}
        for word in self._places:
            for stem, shortest in _stems(word).items():
                by_stem.setdefault(stem, {})[word] = shortest
        return by_stem

    @cached_property
    def _long_stems(self) -> dict[str, list[str]]:
        """By their first letter, which a slip seldom changes."""
        by_letter: dict[str, list[str]] = {}
        for stem in self._by_stem:
            if len(stem) >= _SHORTEST_MENDED - 1 and not stem.isdecimal():
                by_letter.setdefault(stem[0], []).append(stem)
        return by_letter

    def _fitting(self, typed: str, mending: bool) -> dict[str, Hit]:
        """The known words that the typed one may be."""
        if (typed, mending) not in self._hits:
            hits = dict(self._mended(typed)) if mending and len(typed) >= _SHORTEST_MENDED else {}
            for stem, ending in _splits(typed):
                words = self._by_stem.get(stem, {})
                hits |= {word: Hit(ending, False) for word in words if len(ending) >= words[word]}
            if typed in self._places:
                hits[typed] = Hit("", False)
            self._hits[typed, mending] = hits
        return self._hits[typed, mending]

    def _mended(self, typed: str) -> Iterator[tuple[str, Hit]]:
        stems = self._long_stems.get(typed[0], ())
        for stem, ending in _splits(typed):
            slips = 1 + (len(stem) > 8)
            for near, _slips, _place in process.extract(stem, stems, scorer=OSA.distance, score_cutoff=slips):
                for word in self._by_stem[near]:
                    if max(len(word), len(stem)) >= _SHORTEST_MENDED:
                        yield word, Hit("" if word.endswith(ending) else ending, True)

    def match(self, words: Sequence[str], start: int, mending: bool) -> Match | None:
        """The longest run of words from there that is in one spelling, with all that it may name."""
        best: dict[Named, Match] = {}
        top = (0, False, False, False)
        for word, hit in self._fitting(words[start], mending).items():
            for spelling, place in self._places[word]:
                hits = self._run(spelling, {place: hit}, words, start + 1)
                found = _match(spelling, hits)
                if not (found.whole or spelling.in_part):
                    continue
                sure = not any(each.misspelt for each in hits.values())
                # Of "Вокзальные" and "Вокзал", the word means the one that it spells.
                rank = (found.length, sure, found.whole, found.whole and not found.ending)
                if rank > top:
                    best, top = {}, rank
                if rank == top:
                    best[spelling.named] = found
        # A word that fits several classes, as "agent" does "FBI agent" and "CIA agent", names none.
        classes = [named for named in best if "class" in named.roles]
        best = {named: found for named, found in best.items() if len(classes) < 2 or named not in classes}
        return next(iter(best.values()))._replace(named=list(best)) if best else None

    def _run(self, spelling: Spelling, hits: dict[int, Hit], words: Sequence[str], at: int) -> dict[int, Hit]:
        """Words may be left out, and a surname may come first."""
        for typed in words[at : at + len(spelling.words) - 1]:
            fitting = self._fitting(typed, mending=True) or _slips(typed, spelling.words)
            left = (
                place for place, word in enumerate(spelling.words) if word in fitting and place not in hits
            )
            if (place := next(left, None)) is None:
                break
            hits[place] = fitting[spelling.words[place]]
        return hits


def _class_spellings(classes: Collection[str]) -> Iterator[Spelling]:
    """The author's classes have their synonyms, but for any that the GM took for a class of his own."""
    synonyms = vocabulary.table("class")
    own = {class_: words for class_ in classes if class_ not in synonyms and (words := words_of(class_))}
    for class_, words in own.items():
        yield Spelling(Named(class_, {"class"}), words, not all(map(str.isdecimal, words)))
    for class_ in filter(classes.__contains__, synonyms):
        named = Named(class_, {"class"})
        spelled = (words for words in map(words_of, synonyms[class_]) if words not in own.values())
        yield from (Spelling(named, words, True) for words in spelled)


def _match(spelling: Spelling, hits: Mapping[int, Hit]) -> Match:
    # A code is known without its number, but the name of a class is not.
    of_class = "class" in spelling.named.roles
    lettered = [place for place, word in enumerate(spelling.words) if of_class or not word.isdecimal()]
    whole = all(place in hits for place in lettered)
    ending = next((hit.ending for hit in hits.values() if hit.ending), "")
    (place, hit), *others = hits.items()
    weak = not others and (hit.misspelt or (not whole and place != lettered[-1]))
    return Match([spelling.named], len(hits), whole, ending, weak)


def _slips(typed: str, words: Sequence[str]) -> dict[str, Hit]:
    """Beside another word of its code, a word is known even by its wrong first letter, or if it is short."""
    unknown = len(typed) > 2 and typed.isalpha() and not vocabulary.phrase_at([typed], 0)
    return {word: Hit("", True) for word in words if unknown and OSA.distance(typed, word) == 1}


def _splits(word: str) -> Iterator[tuple[str, str]]:
    """Each way to read a word as a stem and an ending."""
    endings = vocabulary.listed("endings")
    yield word, ""
    if not word.isdecimal():
        yield from (
            (word[:-size], word[-size:]) for size in (1, 2, 3) if word[-size:] in endings and word[size + 1 :]
        )


def _stems(word: str) -> dict[str, int]:
    """What endings may be put on, and how short. "Ветер" gives "ветра", but "Тихий" does not give "тихо"."""
    adjectival = vocabulary.listed("adjective_endings") | vocabulary.listed("adjective_forms")
    splits = [(word, "")] if word.isascii() else _splits(word)
    stems = {stem: max(1, min(2, len(end))) for stem, end in splits if len(end) < 2 or end in adjectival}
    fleeting = vocabulary.table("fleeting")
    return {stem[:-2] + turned: 1 for stem in stems for turned in fleeting.get(stem[-2:], ())} | stems
