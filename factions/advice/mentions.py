"""Finding codes and names in running text, where they are declined, cut short or run together."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from gm.contract.matching import fold, key_fold

_ENDINGS = re.findall(
    r"\w+", "ого его ому ему ый ий ой ей ая яя ое ее ую юю ым им ом ем ью а я у ю е ы и о ь й"
)
#: A shorter code could turn up inside any word.
_RUN_TOGETHER = 8
_WORD = re.compile(r"\d+|[^\W\d_]+")


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).replace("\N{COMBINING ACUTE ACCENT}", ""))


#: Cached, since every review looks for the same codes and names again.
words_in = lru_cache(maxsize=16384)(_words)


@lru_cache(maxsize=16384)
def stems(word: str) -> frozenset[str]:
    """Two forms of a Russian word have one of these in common."""
    word = key_fold(word)
    bare = {word, *(word.removesuffix(ending) for ending in _ENDINGS if len(word) > len(ending) + 1)}
    # Ветер, ветра.
    return frozenset(map(fold, bare | {re.sub("(?<=..)[ео](?=[клнрц]$)", "", stem) for stem in bare}))


class Text:
    def __init__(self, text: str) -> None:
        self._folded, self._words = fold(text), _words(text)
        self._places: defaultdict[str, set[int]] = defaultdict(set)
        for place, word in enumerate(self._words):
            for stem in stems(word):
                self._places[stem].add(place)

    def names(self, whole: str) -> bool:
        together = len(fold(whole)) >= _RUN_TOGETHER and fold(whole) in self._folded
        return together or self.has(words_in(whole))

    def has(self, words: Sequence[str]) -> bool:
        if not words or self._places.keys().isdisjoint(stems(words[0])):
            return False
        starts: set[int] = set()
        for offset, word in enumerate(words):
            found = {place - offset for stem in stems(word) for place in self._places.get(stem, ())}
            starts = starts & found if offset else found
        # One word alone is a name only with its capital.
        return any(len(words) > 1 or not self._words[start].islower() for start in starts)


def short_form(whole: str, is_name: bool) -> tuple[str, ...]:
    """A surname, or a code without its number, as people would say it. Empty if there is none."""
    words = [key_fold(word) for word in words_in(whole)]
    if len(words) > 1 and (is_name or words[-1].isdigit()):
        return tuple(words[-1:] if is_name else words[:-1])
    return ()
