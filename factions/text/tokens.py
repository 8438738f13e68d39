"""What each word or phrase of a message is: a term of the vocabulary, something known by name, or neither."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from factions.text import vocabulary
from factions.text.index import Index, Match, Named
from factions.text.lexing import Lexeme, lex
from gm.contract.matching import find

#: The kinds of token that end a sentence.
STOPS = frozenset(("stop", "line", "question", "struck", "cited"))
_EXACT = 100


@dataclass(slots=True, eq=False)
class Token:
    #: A table of the vocabulary, a kind of lexeme, "named" or "class". `mentions` adds "who", "thing"
    #: and "stranger".
    kind: str
    start: int
    end: int
    meaning: str = ""
    #: All that it may name.
    named: Sequence[Named] = ()
    count: int | None = None
    #: Whether it has the ending of an object, and that of a plural.
    oblique: bool = False
    plural: bool = False
    #: Whether it is only a part of a code, and whether it may well be an ordinary word.
    partial: bool = False
    weak: bool = False
    capital: bool = False

    def is_(self, kind: str, *meanings: str) -> bool:
        return self.kind == kind and self.meaning in meanings


class Tokeniser:
    def __init__(self, text: str, index: Index, exactly: Callable[[str], Named | None]) -> None:
        self.text, self.index, self.exactly = text, index, exactly

    def tokens(self) -> list[Token]:
        found = list(self._between(0, len(self.text)))
        if any(token.kind == "cue" for token in found):
            return found
        # Nothing but quoted lines is a message that was forwarded, or a list with ">" for its bullets.
        return [
            inner for token in found for inner in (self._opened(token) if token.kind == "cited" else [token])
        ]

    def _opened(self, cited: Token) -> Iterator[Token]:
        mark = "]" if self.text[cited.start] == "[" else ">"
        return self._between(self.text.index(mark, cited.start) + 1, cited.end)

    def _between(self, start: int, end: int, in_quotes: bool = False) -> Iterator[Token]:
        lexemes = list(lex(self.text, start, end))
        keys = [each.key if each.kind not in ("quoted", "literal") else "<quoted>" for each in lexemes]
        quoting = _in_lines_with_quotes(lexemes)
        place = 0
        while place < len(lexemes):
            first, length = lexemes[place], 1
            if first.kind in ("word", "number", "plus"):
                token, length = self._word(lexemes, keys, place, quoting[place])
                token.end = lexemes[place + length - 1].end
                yield token
            elif first.kind in ("quoted", "literal"):
                yield from self._quoted(first, in_quotes)
            elif first.kind == "times":
                yield Token("count", first.start, first.end, "times", count=int(first.key))
            elif self.text[first.start] != "." or keys[place - 1] not in vocabulary.listed("abbreviations"):
                yield Token(first.kind, first.start, first.end)
            place += length

    def _quoted(self, quoted: Lexeme, in_quotes: bool) -> list[Token]:
        start, end = quoted.start, quoted.end
        if quoted.kind == "quoted" and (named := self.exactly(quoted.key)):
            return [Token("named", start, end, "quoted", [named])]
        if quoted.kind == "quoted" and (class_ := find(quoted.key, self.index.classes)):
            return [Token("class", start, end, class_)]
        inner = [] if quoted.kind == "literal" or in_quotes else list(self._between(start + 1, end - 1, True))
        if len(inner) == 1 and inner[0].kind in ("named", "class"):
            inner[0].start, inner[0].end = start, end
        elif not any(token.kind == "cue" for token in inner) and not _lists_people(inner):
            near = [each for token in inner if token.kind == "named" for each in token.named]
            return [Token(quoted.kind, start, end, quoted.key, near)]
        return inner

    def _word(
        self, lexemes: Sequence[Lexeme], keys: list[str], place: int, quoting: bool
    ) -> tuple[Token, int]:
        first = lexemes[place]
        capital = self.text[first.start].isupper()
        token = Token(first.kind, first.start, first.end, first.key, capital=capital)
        phrase = vocabulary.phrase_at(keys, place)
        match = None if self._counts(lexemes, keys, place) else self.index.match(keys, place, False)
        if not (match or phrase):
            keys[place] = vocabulary.respelt(first.key)
            phrase = vocabulary.phrase_at(keys, place)
            keys[place] = first.key
        if first.kind == "word" and not match and (not phrase or phrase.table == "unknown"):
            match = self.index.match(keys, place, True)
        if phrase and phrase.table == "classes" and phrase.meaning not in self.index.classes:
            phrase = None
        inside = capital and place > 0 and lexemes[place - 1].kind not in STOPS
        # Where codes are in quotes, a term in small letters is a term, even if some code is spelled like it.
        a_term = quoting and not capital
        if match and (not phrase or (not a_term and _names_it(match, phrase, inside))):
            return _named(token, match, a_term), match.length
        if (
            phrase
            and phrase.table == "cue"
            and phrase.weight < _EXACT
            and phrase.length == 1
            and _is_past(first.key)
        ):
            return token, 1
        if phrase and phrase.table != "unknown":
            token.kind, token.meaning = phrase.table, phrase.meaning
        elif first.kind == "plus":
            token.kind, token.meaning = "link", "and"
        if token.kind in ("count", "number"):
            token.count = int(token.meaning) or None
        elif first.kind == "number":
            token.count = int(first.key)
        return token, phrase.length if phrase else 1

    def _counts(self, lexemes: Sequence[Lexeme], keys: Sequence[str], place: int) -> bool:
        """Whether a number counts or numbers what follows it, and so is not the end of some code."""
        if lexemes[place].kind != "number" or len(keys[place]) > 3:
            return False
        after = keys[place + 1] if place + 1 < len(keys) else vocabulary.STOP
        glued = (
            place > 0 and lexemes[place - 1].kind == "word" and lexemes[place - 1].end == lexemes[place].start
        )
        return (
            glued or len(keys[place]) < 2 or (after.isalpha() and not vocabulary.phrase_at(keys, place + 1))
        )


def _is_past(word: str) -> bool:
    """What somebody did is a story, and no order."""
    return word.endswith(tuple(vocabulary.listed("past_endings")))


def _in_lines_with_quotes(lexemes: Sequence[Lexeme]) -> list[bool]:
    lines = [list(line) for _ends, line in groupby(lexemes, lambda each: each.kind == "line")]
    return [quoted for line in lines for quoted in [any(each.kind == "quoted" for each in line)] * len(line)]


def _lists_people(tokens: Sequence[Token]) -> bool:
    kinds = [token.kind for token in tokens]
    return bool({"comma", "link"}.intersection(kinds)) and {*kinds} <= {
        "named",
        "class",
        "number",
        "comma",
        "link",
    }


def _names_it(match: Match, phrase: vocabulary.Found, capital_inside: bool) -> bool:
    """Codes are made of ordinary words, and "Metro Watch" must not make "watch" a faction."""
    if match.length != phrase.length:
        return match.length > phrase.length
    by_chance = phrase.table == "unknown" or (phrase.table == "filler" and phrase.weight < _EXACT)
    if "class" in match.named[0].roles:
        # A GM's class may share its root with an order, as "охранник" does with "охранять".
        gms = match.whole and match.named[0].text not in vocabulary.table("class")
        return by_chance or (gms and not match.weak and phrase.weight < _EXACT)
    return by_chance or capital_inside or (match.whole and not match.weak)


def _named(token: Token, match: Match, a_term: bool) -> Token:
    classes = [each for each in match.named if "class" in each.roles]
    own = [] if classes and a_term else [each for each in match.named if each not in classes]
    token.kind, token.meaning = ("named", "") if own else ("class", classes[0].text)
    token.named, token.partial, token.weak = own, not match.whole, match.weak and bool(own)
    token.plural = match.ending in vocabulary.listed("plural_endings")
    # For a code these endings are as often those of a genitive.
    as_subject = match.ending in vocabulary.listed("subject_endings") and (not own or match.ending.isascii())
    token.oblique = bool(match.ending) and not as_subject
    return token
