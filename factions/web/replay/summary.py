"""The replay's pages on a game as a whole."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from django.utils.translation import gettext as _

from factions.replay.casualties import Casualty, killers, scores
from factions.replay.history import OrderResult
from factions.replay.story import Story
from factions.wording.lies import WordedLie, word_cost
from factions.wording.review import public_lines
from factions.wording.story import (
    HIGHLIGHTS,
    Section,
    word_casualties,
    word_deals,
    word_ending,
    word_massacre,
    word_move,
    word_trail,
    word_way,
)
from gm.contract.rules import Json
from gm.games.replay import Replay
from gm.web import charts

SCORES_ON_OVERVIEW = 6
DEADLIEST = 3


def overview(replay: Replay, story: Story) -> Json:
    costly = [lie for lie in story.costliest_lies if lie.cost()]
    return {
        "why": word_ending(story.history.records[-1]),
        "dead": len(story.deaths),
        "captured": len(story.casualties) - len(story.deaths),
        "lies": len(story.lies.all),
        "factions": list(_factions(replay, story)),
        "timeline": timeline(story),
        "charts": [
            (_("People"), _chart(replay, story, "people")),
            (_("Coins"), _chart(replay, story, "coins")),
        ],
        "scores": scores(story.casualties)[:SCORES_ON_OVERVIEW],
        "costliest": WordedLie(story, costly[0]) if costly else None,
    }


def _factions(replay: Replay, story: Story) -> Iterator[Json]:
    players = replay.players()
    kills = Counter(casualty.by for casualty in story.deaths)
    dead = Counter(casualty.victim.faction for casualty in story.deaths)
    heard = Counter(lie.lead.faction for lie in story.lies.all)
    for place, (name, faction) in enumerate(story.history.end.factions.items()):
        turns = story.totals[name]
        yield {
            "faction": faction,
            "style": charts.style_of(place),
            "player": players.get(faction.seat, ""),
            "first": min(turns),
            "last": max(turns),
            "kills": kills[name],
            "dead": dead[name],
            "lies": heard[name],
            "belief_url": replay.address(min(turns), faction.seat),
        }


def _chart(replay: Replay, story: Story, measure: str) -> list[charts.Panel]:
    series = [
        charts.Series(
            name, charts.style_of(place), {turn: getattr(had, measure) for turn, had in turns.items()}
        )
        for place, (name, turns) in enumerate(story.totals.items())
    ]
    return charts.panels(series, replay.last)


def timeline(story: Story) -> list[tuple[int, list[Section]]]:
    sections: defaultdict[int, list[Section]] = defaultdict(list)
    if deaths := story.bloodiest():
        sections[deaths[0].turn].append(word_massacre(deaths))
    for why, casualties in story.moments():
        sections[casualties[0].turn].append(Section(str(HIGHLIGHTS[why]), word_casualties(casualties)))
    for record in story.history.records:
        # Who entered the game is told above the timeline.
        news = public_lines([event for event in record.log if event["code"] != "founded"])
        if lines := [*word_deals(record), *map(word_move, story.moves(record.number)), *news]:
            sections[record.number].append(Section("", lines))
    return sorted(sections.items())


def lies(story: Story) -> Json:
    worded = [WordedLie(story, lie) for lie in story.costliest_lies]
    heard = Counter(lie.lead.faction for lie in story.lies.all)
    paid: defaultdict[str, list[OrderResult]] = defaultdict(list)
    for result in story.lies.charged:
        paid[result.faction].append(result)
    harmless: dict[str, list[WordedLie]] = {name: [] for name in story.history.end.factions}
    for each in worded:
        if not each.cost:
            harmless[each.lie.lead.faction].append(each)
    return {
        "by_faction": [
            (name, heard[name], word_cost(paid[name]) if paid[name] else "")
            for name in story.history.end.factions
            if heard[name] or paid[name]
        ],
        "costly": [each for each in worded if each.cost],
        "harmless": [
            (name, sorted(its, key=lambda each: each.lie.number)) for name, its in harmless.items() if its
        ],
    }


def losses(story: Story) -> Json:
    by_turn = groupby(story.casualties, key=lambda casualty: casualty.turn)
    return {
        "scores": scores(story.casualties),
        "killers": killers(story.history, story.casualties)[:DEADLIEST],
        "fallen": [
            (turn, [_fallen(story, casualty) for casualty in casualties]) for turn, casualties in by_turn
        ],
        "vanished": [each for each in story.history.end.characters.values() if each.fate == "gone"],
        "notebooks": [
            (each.notebook, [(move.turn, word_move(move)) for move in each.moves])
            for each in story.notebook_histories
        ],
    }


def _fallen(story: Story, casualty: Casualty) -> Json:
    final = story.history.bearer(casualty.victim.code, story.history.end) or casualty.victim
    trail = story.knowledge.trail(casualty)
    return {
        "casualty": casualty,
        "way": word_way(casualty),
        "aliases": [code for code in final.codes if code != casualty.victim.code],
        "trail": list(word_trail(casualty, trail)) if trail else [],
        "revived": story.revival(casualty),
    }
