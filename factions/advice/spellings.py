"""Which known codes or names a text was probably meant for, when it matches none."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from string import digits

from rapidfuzz import process
from rapidfuzz.distance import OSA

from factions.advice.mentions import stems, words_in
from gm.contract.matching import fold, key_fold

#: With fewer letters, a text would be inside too many spellings, or begin too many words.
_SHORTEST_PART, _SHORTEST_START = 4, 3
#: A longer text is compared only as a whole, which keeps the work small.
_MOST_WORDS = 6


def _typos(text: str) -> int:
    """How many slips a text of this length may have and still be recognised."""
    return 2 if len(text) >= 9 else 1 if len(text) >= 4 else 0


def _within_typos(text: str, among: Sequence[str]) -> list[str]:
    found = process.extract(text, among, scorer=OSA.distance, score_cutoff=_typos(text), limit=None)
    return [each for each, _distance, _place in found]


class Spellings:
    def __init__(self, texts: Iterable[str]) -> None:
        self._spelled: dict[str, str] = {}
        for text in filter(None, texts):
            self._spelled.setdefault(fold(text), text)

    def __contains__(self, typed: str) -> bool:
        return fold(typed) in self._spelled

    def near(self, typed: str) -> list[str]:
        """Those that it is part of, or is but for a slip, a number or case endings; the nearest first."""
        wanted = fold(typed)
        found = {*_within_typos(wanted, self._folded), *self._word_by_word(words_in(typed))}
        for bare in _within_typos(wanted, list(self._without_number)):
            found.update(self._without_number[bare])
        if len(wanted) >= _SHORTEST_PART:
            found.update(each for each in self._folded if wanted in each)
        ranked = sorted(found, key=lambda each: (OSA.distance(wanted, each), key_fold(self._spelled[each])))
        return [self._spelled[each] for each in ranked]

    def _word_by_word(self, typed: Sequence[str]) -> set[str]:
        """Those that have all the typed words in any order, or all of whose words were typed."""
        if not 0 < len(typed) <= _MOST_WORDS:
            return set()
        plain = [word for word in typed if not word.isdigit()]
        # Two words tell a code well enough for its number to be wrong.
        forms = [self._forms(word) for word in (plain if len(plain) > 1 else typed)]
        having = [{each for form in its for each in self._having[form]} for its in forms]
        given = {*map(fold, typed), *(form for its in forms for form in its)}
        whole = (each for its in having for each in its if self._words[each] <= given)
        return {*set.intersection(*having), *whole}

    def _forms(self, word: str) -> set[str]:
        """The known words that this one may stand for."""
        if word.isdigit():
            return {fold(word)} & self._having.keys()
        declined = (form for stem in stems(word) for form in self._by_stem.get(stem, ()))
        start = fold(word)
        begun = (
            (each for each in self._vocabulary if each.startswith(start))
            if len(start) >= _SHORTEST_START
            else ()
        )
        return {*declined, *begun, *_within_typos(start, self._vocabulary)}

    @cached_property
    def _folded(self) -> list[str]:
        return list(self._spelled)

    @cached_property
    def _without_number(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for each in self._spelled:
            found[each.rstrip(digits)].append(each)
        return dict(found)

    @cached_property
    def _words(self) -> dict[str, set[str]]:
        return {each: set(map(fold, words_in(text))) for each, text in self._spelled.items()}

    @cached_property
    def _having(self) -> dict[str, list[str]]:
        """The spellings that each word is in."""
        found = defaultdict(list)
        for each, words in self._words.items():
            for word in words:
                found[word].append(each)
        return dict(found)

    @cached_property
    def _vocabulary(self) -> list[str]:
        return list(self._having)

    @cached_property
    def _by_stem(self) -> dict[str, set[str]]:
        found = defaultdict(set)
        for word in {word for text in self._spelled.values() for word in words_in(text)}:
            for stem in stems(word):
                found[stem].add(fold(word))
        return dict(found)
