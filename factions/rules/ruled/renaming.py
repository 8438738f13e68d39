"""The ruling that changes codes, real names and notebooks' numbers."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from factions.rules.play import Play
from factions.rules.ruled.edit import Edit, Naming, check_unused
from factions.rules.shapes import Named
from factions.rules.world import Character, Notebook, Sponsor, World
from gm.limits import MAX_RENAMED
from gm.matching import fold


class Renaming(Naming):
    #: Either stays as it is if it is blank.
    new_code: Named = ""
    new_name: Named = ""


class Rename(Edit):
    do: Literal["rename"] = "rename"
    changes: tuple[Renaming, ...] = Field(min_length=1, max_length=MAX_RENAMED)

    def apply(self, play: Play) -> None:
        # Tried on a copy first, so that a refusal half-way changes nothing.
        trial = Play(play.world, play.rulings, play.dice)
        trial.strays = play.strays
        for stage in (trial, play):
            for change in self.changes:
                _rename(stage, change)


def _rename(play: Play, change: Renaming) -> None:
    world, subject = play.world, change.subject(play)
    if isinstance(subject, Character) and change.new_name not in ("", subject.name):
        others = (each.name for each in world.characters.values() if each != subject)
        check_unused(change.new_name, others, "changes")
        play.change(subject, name=play.invent.reserve(change.new_name))
        if world.turn:
            play.tell(subject.faction, "renamed", was=subject.name, now=change.new_name)
    if not change.new_code:
        return
    if isinstance(subject, Notebook):
        _renumber(play, subject, change.new_code)
    else:
        _recode(play, world.characters.get(subject.code) or subject, change.new_code)


def _renumber(play: Play, notebook: Notebook, label: str) -> None:
    world = play.world
    check_unused(label, {*world.notebooks, *play.strays} - {notebook.id}, "changes")
    notebooks = (replace(each, id=label) if each == notebook else each for each in world.notebooks.values())
    world.notebooks = {each.id: each for each in notebooks}
    if world.turn:
        play.tell(notebook.faction, "renamed", was=notebook.id, now=label)


def _recode(play: Play, subject: Character | Sponsor, code: str) -> None:
    world = play.world
    check_unused(code, (each for each in world.codes() if each not in subject.codes), "changes")
    known = world.turn > 0 or _mentioned(world, subject.code)
    former = tuple(each for each in (subject.codes if known else subject.former) if each != code)
    play.invent.reserve(code)
    if isinstance(subject, Sponsor):
        world.sponsors[subject.code] = replace(subject, code=code, former=former)
        world.sponsors = {each.code: each for each in world.sponsors.values()}
    else:
        world.characters[subject.code] = replace(subject, code=code, former=former)
        world.characters = {each.code: each for each in world.characters.values()}
        play.index()
        _follow(play, subject, code)
    holder = subject.holder if isinstance(subject, Character) else None
    for faction in filter(None, (subject.faction, holder) if known else ()):
        play.tell(faction, "renamed", was=subject.code, now=code)


def _mentioned(world: World, code: str) -> bool:
    texts = [text for crime in world.crimes for text in (crime.victim, *crime.culprits)]
    texts += (text for lead in world.leads for text in (lead.about, lead.value))
    return fold(code) in map(fold, texts)


def _follow(play: Play, was: Character, code: str) -> None:
    """His own faction's records take the new code. A rival's keep the one that it knows."""

    def one(old: str | None) -> str | None:
        return code if old and fold(old) == fold(was.code) else old

    def many(olds: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(code if old == was.code else old for old in olds)

    faction, notebooks = play.world.factions[was.faction], play.world.notebooks
    posts = tuple(replace(post, guards=many(post.guards), ward=one(post.ward)) for post in faction.posts)
    play.change_faction(faction.name, posts=posts, receiver=one(faction.receiver))
    for label, notebook in notebooks.items():
        notebooks[label] = replace(notebook, carrier=one(notebook.carrier), hiders=many(notebook.hiders))
