"""A founding from a message, such as "mafia “The Works”, 3 bandits and an analyst"."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from factions.text.counts import counted_classes
from factions.text.index import Index
from factions.text.lexing import lex
from factions.text.marks import list_signs
from factions.text.nearby import ends_part
from factions.text.tokens import Token, Tokeniser
from gm.contract.matching import tidy
from gm.contract.rules import Json

_DOUBTS = ("not", "if", "or", "hedge", "undo", "except")
_SAYS_NOTHING = (
    "filler",
    "link",
    "dash",
    "open",
    "close",
    "mark",
    "struck",
    "cited",
    "stop",
    "line",
    "comma",
)


@dataclass
class FoundingRead:
    text: str
    name: str = ""
    kind: str = ""
    roster: Counter[str] = field(default_factory=Counter)
    carrier: str = ""
    #: The words that gave the carrier.
    carrying: str = ""
    #: The parts of the message that gave nothing.
    unread: list[str] = field(default_factory=list)

    @property
    def content(self) -> Json:
        """As the rules take it. They refuse it if the message left something out."""
        only = next(iter(self.roster)) if len(self.roster) == 1 else None
        carrier = (self.carrier or only) if self.kind == "sect" else None
        return {"name": self.name, "kind": self.kind, "roster": dict(self.roster), "carrier": carrier}

    def take(self, part: list[Token]) -> None:
        words = [token for token in part if token.kind not in _SAYS_NOTHING]
        unsure = any(token.is_("mark", *_DOUBTS) or token.kind == "question" for token in part)
        if words and (unsure or not self._took(part, words)):
            self.unread.append(self.text[part[0].start : part[-1].end].strip(" ,.;+\n"))

    def _took(self, part: list[Token], words: list[Token]) -> bool:
        kinds = {
            token.meaning
            for token in words
            if token.kind == "kind" and not self._is_name(words[: words.index(token)])
        }
        classes = [token for token in words if token.kind == "class"]
        if len(kinds | {self.kind} - {""}) > 1:
            return False
        self.kind = next(iter(kinds), self.kind)
        if any(token.is_("cue", "notebook") for token in words) and classes:
            classes = self._take_carrier(words, classes)
        sure = [token for token in classes if token.count or not token.plural]
        for token in sure:
            self.roster[token.meaning] += token.count or 1
        left = self._take_name(part, words)
        return len(sure) == len(classes) and not any(
            each.kind in ("word", "number", "count") for each in left
        )

    def _take_carrier(self, words: list[Token], classes: list[Token]) -> list[Token]:
        """Gives the classes that are bought: "the analyst has the notebook" buys no second one."""
        notebook = next(token for token in words if token.is_("cue", "notebook"))
        carrier = min(classes, key=lambda token: abs(token.start - notebook.start))
        self.carrier, self.carrying = carrier.meaning, self.text[words[0].start : words[-1].end]
        bought = self.roster[carrier.meaning] or sum(each.meaning == carrier.meaning for each in classes) > 1
        return [token for token in classes if token is not carrier or not bought]

    def _is_name(self, words: list[Token]) -> bool:
        return not self.name and any(token.is_("cue", "name") for token in words)

    def _take_name(self, part: list[Token], words: list[Token]) -> list[Token]:
        """A name that is not in quotes follows "name" or the kind, or stands alone. Gives the words left."""
        label = next((each for each in words if each.is_("cue", "name")), None)
        label = label or next((each for each in words if each.kind == "kind"), None)
        end = next((each.start for each in words if each.kind == "class"), part[-1].end)
        after = [each for each in part if (not label or each.start > label.start) and each.end <= end]
        while after and not (
            (after[0].capital and after[0].kind != "kind") or (self._is_name(words) and after[0] in words)
        ):
            del after[0]
        while after and after[-1] not in words:
            del after[-1]
        if self.name or not after or not (label or all(each.capital for each in after)):
            return words
        self.name = tidy(self.text[after[0].start : after[-1].end])
        return [each for each in words if each not in after]


def read_founding(text: str, classes: Collection[str]) -> FoundingRead:
    founding, rest = FoundingRead(text), text
    if quoted := next((each for each in lex(text, 0, len(text)) if each.kind == "quoted"), None):
        founding.name = tidy(quoted.key)
        rest = text[: quoted.start] + " " * (quoted.end - quoted.start) + text[quoted.end :]
    tokens = counted_classes(list(list_signs(Tokeniser(rest, Index(classes), lambda _typed: None).tokens())))
    for part in _parts(tokens):
        founding.take(part)
    if founding.carrier and founding.kind not in ("", "sect"):
        founding.unread.append(founding.carrying)
    return founding


def _parts(tokens: Iterator[Token]) -> Iterator[list[Token]]:
    part: list[Token] = []
    for token in tokens:
        part.append(token)
        if ends_part(token) or (token.is_("link", "and") and any(each.kind == "class" for each in part)):
            yield part
            part = []
    if part:
        yield part
