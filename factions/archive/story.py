"""Telling a file's story as the replay will, to see that it can be. It reads more of a log than a review."""

from collections.abc import Iterable, Sequence

from factions.replay.history import History
from factions.replay.story import Story
from factions.web.replay import summary, turn
from factions.wording.lies import WordedLie, word_deeds
from factions.wording.story import word_ending
from gm.archive.budgets import Ration
from gm.archive.errors import at, require
from gm.contract.rules import Json


def check(records: Iterable[tuple[Json, Sequence[Json]]], work: Ration) -> None:
    """Takes the snapshot and the log of each turn that has a result."""
    story = Story(History(records))
    with at("turns"):
        work.spend(_comparisons(story.history))
        for chapter in story.history.chapters:
            word_ending(chapter)
            steps = turn.truth(story, chapter)["steps"]
            lines = (line for step in steps for part in (step, *step.orders) for line in part.lines)
            require(all(isinstance(line.faces, list | tuple) for line in lines), "bad_number", chapter.number)
        summary.timeline(story)
        summary.losses(story)
        summary.lies(story)
        for lie in story.lies.all:
            worded = WordedLie(story, lie)
            require(worded.told and worded.source and worded.truth, "missing", lie.lead.turn, "leads")
            word_deeds(story, lie.spent + lie.swayed)


def _comparisons(history: History) -> int:
    """About as many as it can take: each lie and each crime, with every order and every character."""
    worlds = [chapter.after for chapter in history.chapters]
    traced = sum(len(world.crimes) + sum(lead.lie for lead in world.leads) for world in worlds)
    return traced * (sum(len(chapter.deeds) for chapter in history.chapters) + len(history.end.characters))
