"""The ruling that changes codes, real names and notebooks' numbers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple

from pydantic import Field

from factions.limits import MAX_RENAMED
from factions.rules.play import Play
from factions.rules.recoding import recoded
from factions.rules.refusals import Refusal, Why
from factions.rules.rulings.edit import Edit, Naming
from factions.rules.shapes import Named
from factions.rules.world import Character, Notebook, Sponsor
from gm.contract.matching import fold

Part = Literal["name", "code", "number"]
#: `World.in_evidence`, called only when needed, since that reads every lead.
Evidence = Callable[[], set[str]]


class Renaming(Naming):
    #: A blank code or name leaves the old one.
    new_code: Named = ""
    new_name: Named = ""


class Change(NamedTuple):
    part: Part
    #: The subject's code or number before the ruling.
    of: str
    now: str


class Rename(Edit):
    """Its lines take effect together, so two can swap. One that is refused leaves the others standing."""

    do: Literal["rename"] = "rename"
    changes: tuple[Renaming, ...] = Field(min_length=1, max_length=MAX_RENAMED)

    def apply(self, play: Play) -> None:
        refused: dict[str, Refusal] = {}
        wanted: dict[tuple[Part, str], Change] = {}
        for line in self.changes:
            try:
                wanted |= {(each.part, each.of): each for each in _changes(line, line.subject(play))}
            except Refusal as refusal:
                refused[line.code] = refusal
        changes, in_evidence = list(wanted.values()), cache(play.world.in_evidence)
        # A line that is refused keeps its old code in use, which another line may have wanted.
        while clashes := dict(_clashes(play, changes, in_evidence)):
            refused |= {change.of: refusal for change, refusal in clashes.items()}
            changes = [change for change in changes if change not in clashes]
        _carry_out(play, changes, in_evidence)
        if refused:
            first = next(iter(refused.values()))
            raise Refusal(first.why, "changes", **first.data, **({"only": list(refused)} if changes else {}))


def _changes(line: Renaming, subject: Character | Sponsor | Notebook) -> Iterator[Change]:
    if isinstance(subject, Character) and line.new_name not in ("", subject.name):
        yield Change("name", subject.code, line.new_name)
    if line.new_code and isinstance(subject, Notebook):
        yield Change("number", subject.id, line.new_code)
    elif line.new_code and not isinstance(subject, Notebook):
        yield Change("code", subject.code, line.new_code)


def _clashes(
    play: Play, changes: Sequence[Change], in_evidence: Evidence
) -> Iterator[tuple[Change, Refusal]]:
    world, changing = play.world, {(change.part, change.of) for change in changes}
    held = [Change("name", each.code, each.name) for each in world.characters.values()]
    held += (Change("number", label, label) for label in (*world.notebooks, *play.strays))
    held += (Change("code", each.code, each.code) for each in world.coded())
    kept = [each for each in held if (each.part, each.of) not in changing]
    kept += (Change("code", each.code, old) for each in world.coded() for old in each.former)
    owners = {(each.part, fold(each.now)): each for each in kept}
    given_up = {fold(code): code for part, code in changing if part == "code"}
    for change in changes:
        owner = owners.setdefault((change.part, fold(change.now)), change)
        code = given_up.get(fold(change.now), change.of) if change.part == "code" else change.of
        if owner.of != change.of:
            yield change, Refusal(Why.IN_USE, code=owner.now)
        elif code != change.of and world.turn and fold(code) in in_evidence():
            # Reusing a code that is in evidence would pin one man's crimes on another.
            yield change, Refusal(Why.IN_EVIDENCE, code=code)


def _carry_out(play: Play, changes: Sequence[Change], in_evidence: Evidence) -> None:
    world = play.world
    codes = {change.of: change.now for change in changes if change.part == "code"}
    takers = {fold(new): old for old, new in codes.items()}
    handed_on = {old: new for old, new in codes.items() if takers.get(fold(old), old) != old}
    if not world.turn:
        _retell(play, handed_on)
    for part, of, now in changes:
        if part == "name":
            _rename(play, world.characters[of], now)
        elif part == "code":
            known = world.turn > 0 or (fold(of) in in_evidence() and of not in handed_on)
            _recode(play, world.characters.get(of) or world.sponsors[of], now, known, of in handed_on)
        elif world.turn:
            play.tell(world.notebooks[of].faction, "renamed", was=of, now=now)
    numbers = {change.of: change.now for change in changes if change.part == "number"}
    _follow(play, codes, numbers)


def _rename(play: Play, subject: Character, name: str) -> None:
    play.world.characters[subject.code] = replace(subject, name=play.invent.reserve(name))
    if play.world.turn:
        play.tell(subject.faction, "renamed", was=subject.name, now=name)


def _recode(play: Play, subject: Character | Sponsor, code: str, known: bool, handed_on: bool) -> None:
    """Record the former code and tell of the change. `_follow` then gives all the new codes at once."""
    former = tuple(
        old for old in (subject.codes if known and not handed_on else subject.former) if old != code
    )
    play.invent.reserve(code)
    if isinstance(subject, Sponsor):
        play.world.sponsors[subject.code] = replace(subject, former=former)
    else:
        play.change(subject, former=former)
    holder = subject.holder if isinstance(subject, Character) else None
    for faction in filter(None, (subject.faction, holder) if known else ()):
        play.tell(faction, "renamed", was=subject.code, now=code)


def _follow(play: Play, codes: Mapping[str, str], numbers: Mapping[str, str]) -> None:
    """A faction's records take its own people's new codes. A rival's keep the ones that it knows."""
    world = play.world

    def new(olds: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(codes.get(old, old) for old in olds)

    for name, faction in world.factions.items():
        own = {fold(each.code): codes[each.code] for each in world.members(name) if each.code in codes}
        kept = tuple(recoded(order, own) for order in faction.kept)
        play.change_faction(name, kept=kept, receiver=own.get(fold(faction.receiver or ""), faction.receiver))
    notebooks = (
        Notebook(
            numbers.get(label, label),
            each.faction,
            codes.get(each.carrier or "", each.carrier),
            new(each.hiders),
        )
        for label, each in world.notebooks.items()
    )
    world.notebooks = {each.id: each for each in notebooks}
    people = (replace(each, code=codes.get(old, old)) for old, each in world.characters.items())
    world.characters = {each.code: each for each in people}
    sponsors = (replace(each, code=codes.get(old, old)) for old, each in world.sponsors.items())
    world.sponsors = {each.code: each for each in sponsors}
    play.index()


def _retell(play: Play, codes: Mapping[str, str]) -> None:
    """What the set-up has told of a man follows him. The GM's own crimes and leads stay with the code."""
    for event in play.events:
        event.data |= {
            key: codes[old] for key in ("code", "now") if (old := event.data.get(key, "")) in codes
        }
    for event, lead in pairwise(play.events):
        if event.code == "prisoner_taken":
            lead.data["about"] = event.data["code"]
    play.world.leads = [
        replace(lead, about=codes.get(lead.about, lead.about)) if lead.source == "fight" else lead
        for lead in play.world.leads
    ]
