"""Tokens put together into mentions: of people ("who"), of what is known ("thing"), of an unknown code."""

from collections.abc import Callable, Container, Iterator
from dataclasses import replace

from factions.text import vocabulary
from factions.text.lexing import words_of
from factions.text.names import Names
from factions.text.senses import NOUNS
from factions.text.tokens import STOPS, Token, Tokeniser

#: What an object follows.
_TAKING = (
    "inquest",
    "seek",
    "kill",
    "rescue",
    "attack",
    "capture",
    "name",
    "faction",
    "execute",
    "neutralise",
    "write",
)
_NOTHING = Token("stop", 0, 0)
_BETWEEN = ("filler", "dash", "slash", "open")


def mentions(text: str, names: Names) -> list[Token]:
    tokens = [*Tokeniser(text, names.spellings, names.exactly).tokens(), Token("line", len(text), len(text))]
    steps: tuple[Callable[[list[Token]], Iterator[Token]], ...] = (
        _conjunctions,
        _concessions,
        lambda tokens: _strangers(tokens, text),
        _numbering,
        counted_classes,
        lambda tokens: _people_and_things(tokens, names),
        lambda tokens: _without_glosses(tokens, names),
        _counts_alone,
        _namesakes,
        _companions,
        _slashes,
        _unknown_people,
        _negations,
    )
    for step in steps:
        tokens = list(step(tokens))
    return tokens


def at(tokens: list[Token], place: int) -> Token:
    return tokens[place] if 0 <= place < len(tokens) else _NOTHING


def beside(tokens: list[Token], place: int, step: int, over: Container[str] = ("filler",)) -> Token:
    """The nearest token on one side, a few of those kinds aside."""
    near = (at(tokens, place + step * distance) for distance in range(1, 7))
    return next((token for token in near if token.kind not in over), _NOTHING)


def ends_part(token: Token) -> bool:
    return token.kind in STOPS or token.kind == "comma"


def _conjunctions(tokens: list[Token]) -> Iterator[Token]:
    for place, token in enumerate(tokens):
        if token.is_("link", "comma"):
            token.kind, token.meaning = "comma", "word"
        elif token.is_("mark", "he") and at(tokens, place + 1).kind == "dash":
            token.meaning = "agent"
        elif token.is_("mark", "keep"):
            token.kind, token.meaning = (
                ("mark", "standing") if at(tokens, place + 1).kind == "cue" else ("filler", "")
            )
        elif (
            token.is_("mark", "rather")
            and ends_part(at(tokens, place - 1))
            and ends_part(at(tokens, place + 1))
        ):
            token.meaning = "undo"
        yield token


def _concessions(tokens: list[Token]) -> Iterator[Token]:
    """One mark for all of "even if one is killed, the others go on", and of "instead of robbing"."""
    place = 0
    while place < len(tokens):
        token, place = tokens[place], place + 1
        if token.is_("mark", "even_if"):
            place = _part_end(tokens, place)
            sequel = (
                tokens[place + 1 : _part_end(tokens, place + 1)] if at(tokens, place).kind == "comma" else []
            )
            if all(_only_goes_on(each) for each in sequel) and sequel:
                place += len(sequel) + 1
            token.meaning, token.end = "despite", tokens[place - 1].end
        elif token.is_("mark", "instead_of"):
            token.meaning = "rather" if at(tokens, place).kind == "cue" else "undo"
            place += token.meaning == "rather"
            while at(tokens, place).is_("cue", *NOUNS):
                place += 1
        yield token


def _part_end(tokens: list[Token], place: int) -> int:
    while not (ends_part(at(tokens, place)) or tokens[place].kind == "close"):
        place += 1
    return place


def _only_goes_on(token: Token) -> bool:
    return (
        token.kind in ("filler", "word", "count", "people")
        or token.is_("cue", "seek")
        or token.is_("mark", "despite")
    )


def _strangers(tokens: list[Token], text: str) -> Iterator[Token]:
    """A run of capitals that is not one known code. It is near those of which it has a part."""
    place = 0
    while place < len(tokens):
        token, run = tokens[place], _capitals(tokens, place, text)
        if token.kind in ("literal", "quoted"):
            token.kind, token.weak = "stranger", bool(token.named)
        elif run:
            shown = text[token.start : run[-1].end]
            near = [each for part in run for each in part.named]
            sure = not near and len(run) > 1 and _as_spelled(shown, at(tokens, place - 1))
            token = Token("stranger", token.start, run[-1].end, shown, near, weak=not sure, capital=True)
        yield token
        place += len(run) or 1


def _capitals(tokens: list[Token], start: int, text: str) -> list[Token]:
    run: list[Token] = []
    for token in tokens[start : start + 3]:
        unknown = (
            token.kind == "word" and token.end - token.start > 1 and text[token.start : token.end].istitle()
        )
        ends_code = bool(run) and run[-1].kind == "named" and not run[-1].weak
        if ends_code or not (
            unknown or (token.kind == "named" and token.capital and (token.partial or not run))
        ):
            break
        run.append(token)
    number = at(tokens, start + len(run))
    numeric = number.kind in ("number", "named") and text[number.start : number.end].isdecimal()
    numbered = numeric and number.end - number.start == 2 and at(tokens, start + len(run) + 1).kind != "class"
    if run and numbered and text[run[-1].end : number.start] == " " and not text[run[-1].end - 1].isdecimal():
        return [*run, number]
    # At the start of a sentence a capital says nothing.
    if run and run[0].kind == "word" and at(tokens, start - 1).kind in STOPS:
        return run if len(run) > 1 and run[1].kind == "word" else []
    return run if len(run) > 1 or (run and run[0].kind == "word") else []


def _as_spelled(shown: str, before: Token) -> bool:
    """Whether an unknown code cannot have been inflected, which nobody could undo."""
    first = words_of(shown)[0]
    return (
        first.isascii()
        or before.kind in ("dash", "open")
        or first[-2:] in vocabulary.listed("adjective_endings")
    )


def _numbering(tokens: list[Token]) -> Iterator[Token]:
    """Lines that start with a bare 1, 2, 3 are numbered, unless each number can be a count."""
    places = [
        place
        for place, each in enumerate(tokens)
        if each.kind == "number" and at(tokens, place - 1).kind in STOPS
    ]
    in_turn = [tokens[place].count for place in places] == list(range(1, len(places) + 1))
    counts = all(
        at(tokens, place + 1).kind == "class" and not _counting_after(tokens, place + 2) for place in places
    )
    for place in places if in_turn and not counts else ():
        tokens[place].kind, tokens[place].count = "filler", None
    return iter(tokens)


def counted_classes(tokens: list[Token]) -> Iterator[Token]:
    """A class takes the count before it or after it: "all three fighters", "бойцы (3)", "fighter x2"."""
    done: list[Token] = []
    place = 0
    while place < len(tokens):
        token, place = tokens[place], place + 1
        if token.kind == "classes":
            token.kind, token.plural = "class", True
        if token.kind == "class":
            before = _counting_before(done)
            after = [] if any(each.count for each in before) else _counting_after(tokens, place)
            del done[len(done) - len(before) :]
            place += len(after)
            whole = [*before, token, *after]
            token.start, token.end = whole[0].start, whole[-1].end
            token.count = max((each.count or 0 for each in whole), default=0) or None
            token.plural |= any(each.kind == "people" for each in whole) or at(done, len(done) - 1).is_(
                "mark", "each"
            )
        done.append(token)
    return iter(done)


def _counting_before(done: list[Token]) -> list[Token]:
    taken = 0
    for distance, token in enumerate(reversed(done[-5:]), 1):
        if token.kind in ("count", "people") or (token.kind == "number" and not taken):
            taken = distance
        elif token.kind != "filler":
            break
    return done[len(done) - taken :]


def _counting_after(tokens: list[Token], place: int) -> list[Token]:
    if at(tokens, place).is_("count", "times") and at(tokens, place + 1).kind != "class":
        return [tokens[place]]
    for length in (1, 2):
        sign, number, after = (
            at(tokens, place),
            at(tokens, place + length - 1),
            beside(tokens, place + length - 1, 1),
        )
        if number.kind == "number" and after.kind == "dash" and sign.kind in ("number", "comma", "dash"):
            return tokens[place : place + length]
    inside = tokens[place + 1 : _part_end(tokens[: place + 5], place + 1)]
    counts = all(each.kind in ("count", "number", "people", "filler") for each in inside)
    closed = at(tokens, place + len(inside) + 1).kind == "close"
    return (
        tokens[place : place + len(inside) + 2]
        if at(tokens, place).kind == "open" and counts and closed
        else []
    )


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


def _without_glosses(tokens: list[Token], names: Names) -> Iterator[Token]:
    """A class beside one of its people, as in "Doc (analyst)", is nobody more."""
    for place, token in enumerate(tokens):
        before = beside(tokens, place, -1, _BETWEEN)
        if is_class(token) and not before.is_("cue", "recruit"):
            bracketed = (at(tokens, place - 1).kind, at(tokens, place + 1).kind) == ("open", "close")
            person = before if bracketed else beside(tokens, place, 1, ("dash", "open"))
            own = (
                each
                for each in person.named
                if "member" in each.roles and (bracketed or person.oblique >= token.oblique)
            )
            if fitting := [each for each in own if names.members[each.text].class_ == token.meaning]:
                person.named = fitting
                token.kind = "filler"
            elif (
                person.kind == "thing"
                and (bracketed or person is at(tokens, place + 1))
                and before.kind in ("cue", "thing")
            ):
                token.kind = "filler"
        elif token.is_("thing", "kind") and any(
            at(tokens, place + side).is_("thing", "", "quoted") for side in (1, -2)
        ):
            token.kind = "filler"
        yield token


def is_class(token: Token) -> bool:
    return token.kind == "who" and token.meaning not in ("person", "rest", "all")


def _counts_alone(tokens: list[Token]) -> Iterator[Token]:
    """In "two fighters attack, the third guards", the third is a fighter."""
    last, acted = None, False
    for place, token in enumerate(tokens):
        before, after = beside(tokens, place, -1), beside(tokens, place, 1, ("filler", "count"))
        opens = ends_part(before) or before.is_("link", "and")
        if is_class(token) and not before.is_("cue", "recruit"):
            last, acted = token, False
        elif token.kind in ("count", "number") and last and acted and opens and after.kind in ("cue", "dash"):
            follower = at(tokens, place + 1)
            if token.kind == "count" or before.kind == "comma":
                token.kind, token.meaning, token.count = "who", last.meaning, token.count or follower.count
        elif token.is_("who", "all") and (after.kind == "who" or after.is_("cue", "captives")):
            token.kind = "filler"
        elif token.is_("who", "person"):
            last = last if before.kind == "cue" else None
        acted |= token.kind == "cue"
        yield token


def _namesakes(tokens: list[Token]) -> Iterator[Token]:
    """ "Both Sals" are the two whom "Sal" fits."""
    for place, token in enumerate(tokens):
        before, after = at(tokens, place - 1), at(tokens, place + 1)
        if token.is_("who", "person") and before.kind == "count" and before.count == len(token.named) > 1:
            yield from (replace(token, named=[each], oblique=False) for each in token.named)
        elif token.kind != "count" or not (
            after.is_("cue", "captives") or len(after.named) == token.count != 1
        ):
            yield token


def _companions(tokens: list[Token]) -> Iterator[Token]:
    """In "Razor takes Doc and robs", the two are a group."""
    for place, token in enumerate(tokens):
        before, after = beside(tokens, place, -1), beside(tokens, place, 1, ("filler", "link"))
        if token.is_("cue", "grab", "take") and before.kind == "who" and after.is_("who", "person"):
            token.kind, token.meaning = "link", "with"
        yield token


def _slashes(tokens: list[Token]) -> Iterator[Token]:
    """A slash parts a table's cells, but before the line's action it lists people."""
    acted = False
    for place, token in enumerate(tokens):
        acted = token.kind == "cue" or (acted and token.kind != "line")
        if token.kind == "slash":
            listing = not acted and at(tokens, place - 1).kind == at(tokens, place + 1).kind == "who"
            token.kind, token.meaning = ("link", "and") if listing else ("dash", "")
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


def _negations(tokens: list[Token]) -> Iterator[Token]:
    """A "not" before an unknown word may have nothing to do with the order, and only casts doubt on it."""
    for place, token in enumerate(tokens):
        if token.is_("mark", "not") and beside(tokens, place, 1).kind == "word":
            ahead = tokens[place : _part_end(tokens[: place + 12], place)]
            token.kind, token.meaning = (
                ("mark", "hedge") if any(each.kind == "cue" for each in ahead) else ("word", "")
            )
        yield token
