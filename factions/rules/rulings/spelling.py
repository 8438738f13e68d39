"""A code or name that the GM gives must be visible, and must not pass for another.

Spelling is checked as a ruling comes in and not as a turn resolves, so stored rulings keep their effect.
"""

from collections.abc import Iterator
from typing import NamedTuple

from factions.rules.game import read_ruling
from factions.rules.refusals import Why
from factions.rules.rulings.adding import AddCharacters, AddNotebook, AddSponsors
from factions.rules.rulings.applying import AnyRuling
from factions.rules.rulings.evidence import AddCrime, AddLead
from factions.rules.rulings.own_names import Reword
from factions.rules.rulings.position import HideNotebook, Position, Step
from factions.rules.rulings.renaming import Part, Rename
from factions.rules.world import Character, World
from gm.contract.matching import fold, look_alike, visible
from gm.contract.rules import Json, Problem, Refused

_VALUES: dict[str, Part] = {"name": "name", "culprit": "code", "sponsor": "code"}


class Given(NamedTuple):
    part: Part
    text: str
    path: tuple[str | int, ...]
    #: What the text takes the place of, and so may resemble.
    instead_of: tuple[str, ...] = ()


def check_spelling(content: Json, world: World) -> None:
    """`world` is the draft's. A text that matches one in it stands for that one, and is left to the rules."""
    for problem in misspelt(read_ruling(content), world):
        raise Refused(problem)


def misspelt(ruling: AnyRuling, world: World) -> Iterator[Problem]:
    known: dict[Part, list[str]] = {
        "name": [each.name for each in world.characters.values()],
        "code": [*world.codes(), *(crime.victim for crime in world.crimes)],
        "number": list(world.notebooks),
    }
    for part, text, path, instead_of in _given(ruling, world):
        if not fold(text) or fold(text) in map(fold, known[part]):
            continue
        if not visible(text):
            yield Problem(Why.INVISIBLE.value, path)
        elif twin := look_alike(text, (each for each in known[part] if each not in instead_of)):
            yield Problem(Why.LOOK_ALIKE.value, path, {"given": text, "code": twin})
        known[part].append(text)


def _given(ruling: AnyRuling | Step, world: World) -> Iterator[Given]:
    match ruling:
        case AddCharacters():
            yield Given("code", ruling.code, ("code",))
            yield Given("name", ruling.name, ("name",))
        case AddSponsors():
            yield Given("code", ruling.code, ("code",))
        case AddNotebook() | HideNotebook():
            yield Given("number", ruling.code, ("code",))
        case AddCrime():
            yield Given("code", ruling.victim, ("victim",))
        case AddLead():
            if ruling.what != "sponsor":
                yield Given("code", ruling.about, ("about",))
            if ruling.what in _VALUES:
                yield Given(_VALUES[ruling.what], ruling.value, ("value",))
        case Reword() if ruling.what != "faction":
            yield Given(_VALUES.get(ruling.what, "code"), ruling.text, ("text",))
        case Position():
            for place, step in enumerate(ruling.steps):
                yield from (each._replace(path=("steps", place, *each.path)) for each in _given(step, world))
        case Rename():
            for place, line in enumerate(ruling.changes):
                part: Part = "number" if line.what == "notebook" else "code"
                subject = world.bearer(line.code)
                codes = subject.codes if subject else (line.code,)
                yield Given(part, line.new_code, ("changes", place, "new_code"), codes)
                if isinstance(subject, Character):
                    yield Given("name", line.new_name, ("changes", place, "new_name"), (subject.name,))
