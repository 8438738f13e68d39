"""Tokens put together into mentions: of people ("who"), of what is known ("thing"), of an unknown code."""

from collections.abc import Callable, Iterator
from itertools import takewhile

from factions.text.counts import counted_classes, counts_alone, namesakes, numbering
from factions.text.marks import concessions, conjunctions, list_signs, negations
from factions.text.names import Names
from factions.text.nearby import at, beside, ends_part, is_class
from factions.text.strangers import strangers
from factions.text.tokens import STOPS, Token, Tokeniser

#: What an object follows.
_TAKING = ("inquest", "seek", "name", "faction", "write", "kill", "attack", "capture", "rescue", "execute")
_BETWEEN = ("filler", "dash", "open")


def mentions(text: str, names: Names) -> list[Token]:
    tokens = [*Tokeniser(text, names.index, names.exactly).tokens(), Token("line", len(text), len(text))]
    steps: tuple[Callable[[list[Token]], Iterator[Token]], ...] = (
        list_signs,
        conjunctions,
        concessions,
        lambda tokens: strangers(tokens, text),
        numbering,
        counted_classes,
        lambda tokens: _people_and_things(tokens, names),
        _without_remarks,
        lambda tokens: _without_glosses(tokens, names),
        counts_alone,
        namesakes,
        _companions,
        _unknown_people,
        negations,
    )
    for step in steps:
        tokens = list(step(tokens))
    return tokens


def _people_and_things(tokens: list[Token], names: Names) -> Iterator[Token]:
    kinds = {faction.name: faction.kind for faction in names.view.factions}
    for place, token in enumerate(tokens):
        if token.kind == "kind":
            token.named = [each for each in names.having("faction") if kinds.get(each.text) == token.meaning]
            token.kind, token.meaning, token.weak = "thing" if token.named else "word", "kind", True
        elif token.kind == "named" and not any(each.roles for each in token.named):
            token.kind = "filler"
        elif token.kind == "named":
            _person_or_thing(token, beside(tokens, place, -1, (*_BETWEEN, "mark")), names)
            token.weak &= at(tokens, place + 1).kind == "word"
        elif token.kind in ("class", "people"):
            token.kind = "who"
        yield token


def _person_or_thing(token: Token, before: Token, names: Names) -> None:
    """Of a word that fits both the faction's people and others, its place may tell which is meant."""
    members = [each for each in token.named if "member" in each.roles]
    others = [each for each in token.named if not names.is_free(each)]
    if others and (not members or before.is_("cue", *_TAKING) or (token.oblique and others == token.named)):
        token.kind, token.named = "thing", others
        return
    if ends_part(before) and not token.oblique:
        token.named = [each for each in members if names.is_free(each)] or members
    token.kind, token.meaning = "who", "person"


def _without_remarks(tokens: list[Token]) -> Iterator[Token]:
    """Brackets after a name that hold only his class and dice, as in "Doc (analyst, 4 dice)"."""
    for place, token in enumerate(tokens):
        if token.kind == "open" and at(tokens, place - 1).is_("who", "person"):
            inside = list(takewhile(lambda each: each.kind != "close", tokens[place + 1 : place + 9]))
            classes = [each for each in inside if is_class(each)]
            idle = all(
                each in classes or each.kind in ("comma", "number", "word", "filler") for each in inside
            )
            for each in inside if idle else ():
                if each not in classes:
                    each.kind = "remark"
    return (token for token in tokens if token.kind != "remark")


def _without_glosses(tokens: list[Token], names: Names) -> Iterator[Token]:
    """A class beside one of its people, as in "Doc (analyst)", adds nobody; nor does a faction's kind."""
    for place, token in enumerate(tokens):
        if is_class(token) and not _is_recruited(tokens, place):
            person = _glossed(tokens, place)
            own = (each for each in person.named if "member" in each.roles)
            fitting = [each for each in own if names.members[each.text].class_ == token.meaning]
            person.named = fitting or person.named
            # A rival's class may be known too: "kills the fighter Magpie".
            if fitting or (
                person.kind == "thing" and beside(tokens, place, -1, _BETWEEN).kind in ("cue", "thing")
            ):
                continue
        glossed = at(tokens, place - 2 if at(tokens, place - 1).kind == "open" else place + 1)
        if not (token.is_("thing", "kind") and glossed.is_("thing", "", "quoted")):
            yield token


def _is_recruited(tokens: list[Token], place: int) -> bool:
    return beside(tokens, place, -1, _BETWEEN).is_("cue", "recruit")


def _glossed(tokens: list[Token], place: int) -> Token:
    """The one whose class this may be: before it, if it is in brackets or a cell, and else after it."""
    token, before, after = tokens[place], at(tokens, place - 1), at(tokens, place + 1)
    earlier, later = at(tokens, place - 2), beside(tokens, place, 1, ("dash", "open", "close"))
    if (before.kind, after.kind) in (("open", "close"), ("dash", "dash")) and earlier.named:
        return earlier
    return later if later.oblique >= token.oblique and (later.kind == "who" or later is after) else token


def _companions(tokens: list[Token]) -> Iterator[Token]:
    """In "Razor takes Doc and robs", the two are a group."""
    for place, token in enumerate(tokens):
        before, after = beside(tokens, place, -1), beside(tokens, place, 1, ("filler", "link"))
        if token.is_("cue", "grab", "take") and before.kind == "who" and after.is_("who", "person"):
            token.kind, token.meaning = "link", "with"
        yield token


def _unknown_people(tokens: list[Token]) -> Iterator[Token]:
    """An unknown word in a list of people is somebody, without whom the group would be wrong."""
    for place, token in enumerate(tokens):
        if token.kind in ("word", "stranger") and _listed(tokens, place):
            token.kind, token.meaning = "who", "person"
            token.weak = True
            token.named = ()
        yield token


def _listed(tokens: list[Token], place: int) -> bool:
    second_before, before, token, after, second_after = (at(tokens, place + step) for step in range(-2, 3))
    named = token.capital or token.kind == "stranger"
    if second_before.kind == "who" and (before.kind == "comma" or before.is_("link", "and", "with")):
        goes_on = second_after.kind == "who" and (after.is_("link", "and") or after.kind == "comma")
        acts = after.kind in ("cue", "dash") or (named and after.kind in ("filler", *STOPS))
        return (acts or goes_on) and (named or before.meaning == "and" or (goes_on and after.kind == "link"))
    if second_after.kind != "who" or not ends_part(before):
        return False
    in_table = after.kind == "comma" and (
        token.kind == "stranger" or beside(tokens, place, 1, ("comma", "who")).kind == "dash"
    )
    return after.is_("link", "and", "with") or (in_table and named)
