"""Building a file's replay, to see that it can be built. A replay reads more of a log than a review."""

from collections.abc import Iterable, Sequence

from factions.replay.history import History
from factions.replay.story import Story
from factions.web.replay import summary, turn
from factions.wording.lies import WordedLie, word_order_results
from factions.wording.story import word_ending
from gm.archive.budgets import Budget
from gm.archive.errors import at, require
from gm.contract.rules import Json


def check(saved: Iterable[tuple[Json, Sequence[Json]]], work: Budget) -> None:
    """Refuse a game whose replay fails, given the snapshot and the log of each turn that has a result."""
    story = Story(History(saved))
    with at("turns"):
        work.spend(_comparisons(story.history))
        for record in story.history.records:
            word_ending(record)
            steps = turn.truth(story, record)["steps"]
            lines = (line for step in steps for part in (step, *step.orders) for line in part.lines)
            require(all(isinstance(line.faces, list | tuple) for line in lines), "bad_number", record.number)
        summary.timeline(story)
        summary.losses(story)
        summary.lies(story)
        for lie in story.lies.all:
            worded = WordedLie(story, lie)
            require(worded.told and worded.source and worded.truth, "missing", lie.lead.turn, "leads")
            word_order_results(story, lie.spent + lie.swayed)


def _comparisons(history: History) -> int:
    """About the most comparisons a replay can take: each lie and crime with every order and character."""
    worlds = [record.after for record in history.records]
    traced = sum(len(world.crimes) + sum(lead.lie for lead in world.leads) for world in worlds)
    return traced * (sum(len(record.results) for record in history.records) + len(history.end.characters))
