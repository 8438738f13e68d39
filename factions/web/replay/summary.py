"""The replay's pages on a game as a whole."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from django.utils.translation import gettext as _

from factions.replay.blows import Blow, killers, scores
from factions.replay.history import Deed
from factions.replay.story import Story
from factions.wording.lies import WordedLie, word_cost
from factions.wording.review import public_lines
from factions.wording.story import (
    HIGHLIGHTS,
    Beat,
    word_blows,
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
    costly = [lie for lie in story.dearest_lies if lie.cost()]
    return {
        "why": word_ending(story.history.chapters[-1]),
        "dead": len(story.deaths),
        "captured": len(story.blows) - len(story.deaths),
        "lies": len(story.lies.all),
        "factions": list(_factions(replay, story)),
        "timeline": timeline(story),
        "charts": [
            (_("People"), _chart(replay, story, "people")),
            (_("Coins"), _chart(replay, story, "coins")),
        ],
        "scores": scores(story.blows)[:SCORES_ON_OVERVIEW],
        "dearest": WordedLie(story, costly[0]) if costly else None,
    }


def _factions(replay: Replay, story: Story) -> Iterator[Json]:
    players = replay.players()
    kills = Counter(blow.by for blow in story.deaths)
    dead = Counter(blow.victim.faction for blow in story.deaths)
    heard = Counter(lie.lead.faction for lie in story.lies.all)
    for place, (name, faction) in enumerate(story.history.end.factions.items()):
        turns = story.fortunes[name]
        yield {
            "faction": faction,
            "style": charts.style_of(place),
            "player": players.get(faction.seat, ""),
            "first": min(turns),
            "last": max(turns),
            "kills": kills[name],
            "dead": dead[name],
            "lies": heard[name],
            "eyes": replay.address(min(turns), faction.seat),
        }


def _chart(replay: Replay, story: Story, measure: str) -> list[charts.Panel]:
    series = [
        charts.Series(
            name, charts.style_of(place), {turn: getattr(had, measure) for turn, had in turns.items()}
        )
        for place, (name, turns) in enumerate(story.fortunes.items())
    ]
    return charts.panels(series, replay.last)


def timeline(story: Story) -> list[tuple[int, list[Beat]]]:
    beats: defaultdict[int, list[Beat]] = defaultdict(list)
    if deaths := story.bloodiest():
        beats[deaths[0].turn].append(word_massacre(deaths))
    for why, blows in story.moments():
        beats[blows[0].turn].append(Beat(str(HIGHLIGHTS[why]), word_blows(blows)))
    for chapter in story.history.chapters:
        # Who entered the game is told above the timeline.
        news = public_lines([event for event in chapter.log if event["code"] != "founded"])
        if lines := [*map(word_move, story.moves(chapter.number)), *news]:
            beats[chapter.number].append(Beat("", lines))
    return sorted(beats.items())


def lies(story: Story) -> Json:
    worded = [WordedLie(story, lie) for lie in story.dearest_lies]
    heard = Counter(lie.lead.faction for lie in story.lies.all)
    paid: defaultdict[str, list[Deed]] = defaultdict(list)
    for deed in story.lies.charged:
        paid[deed.faction].append(deed)
    harmless: dict[str, list[WordedLie]] = {name: [] for name in story.history.end.factions}
    for each in worded:
        if not each.cost:
            harmless[each.lie.lead.faction].append(each)
    return {
        "dupes": [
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
    by_turn = groupby(story.blows, key=lambda blow: blow.turn)
    return {
        "scores": scores(story.blows),
        "killers": killers(story.history, story.blows)[:DEADLIEST],
        "fallen": [(turn, [_fallen(story, blow) for blow in blows]) for turn, blows in by_turn],
        "vanished": [each for each in story.history.end.characters.values() if each.fate == "gone"],
        "notebooks": [
            (each.notebook, [(move.turn, word_move(move)) for move in each.moves]) for each in story.travels
        ],
    }


def _fallen(story: Story, blow: Blow) -> Json:
    final = story.history.bearer(blow.victim.code, story.history.end) or blow.victim
    trail = story.knowledge.trail(blow)
    return {
        "blow": blow,
        "way": word_way(blow),
        "aliases": [code for code in final.codes if code != blow.victim.code],
        "trail": list(word_trail(blow, trail)) if trail else [],
        "revived": story.revival(blow),
    }
