"""The replay's pages on a game as a whole."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from django.utils.translation import gettext as _

from factions.replay.casualties import Casualty, killers, scores
from factions.replay.history import OrderResult
from factions.replay.story import Story
from factions.rules.world import Character
from factions.wording.lies import WordedLie, word_cost
from factions.wording.review import public_lines
from factions.wording.story import (
    HIGHLIGHTS,
    Section,
    fallen,
    way_icon,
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
VICTORS = 4
#: The faces that the factions' cards share between them.
CAST = 18


def overview(replay: Replay, story: Story) -> Json:
    costly = [lie for lie in story.costliest_lies if lie.cost()]
    return {
        "why": word_ending(story.history.records[-1]),
        "dead": len(story.deaths),
        "captured": len(story.casualties) - len(story.deaths),
        "lies": len(story.lies.all),
        "victors": _victors(replay, story),
        "writings": [_writing(story, each) for each in _written(story)],
        "factions": list(_factions(replay, story)),
        "timeline": timeline(story),
        "charts": [
            (_("People"), _chart(replay, story, "people")),
            (_("Coins"), _chart(replay, story, "coins")),
        ],
        "scores": scores(story.casualties)[:SCORES_ON_OVERVIEW],
        "costliest": WordedLie(story, costly[0]) if costly else None,
    }


def _notable_first(story: Story) -> list[Character]:
    """The deadliest, and then the living."""
    kills = {each.code: number for each, number in killers(story.history, story.casualties)}
    return sorted(
        story.history.end.characters.values(), key=lambda each: (-kills.get(each.code, 0), not each.alive)
    )


def _victors(replay: Replay, story: Story) -> list[Character]:
    won = set(replay.game.seats.filter(won=True).values_list("title", flat=True))
    return [each for each in _notable_first(story) if each.faction in won and each.alive][:VICTORS]


def _written(story: Story) -> Iterator[OrderResult]:
    return (each for record in story.history.records for each in record.results if each.data("written"))


def _writing(story: Story, result: OrderResult) -> Json:
    dead = [fallen(each) for each in story.casualties_in.get(result, ())]
    return {"turn": result.turn, "faction": result.faction, "name": result.order["name"], "dead": dead}


def _factions(replay: Replay, story: Story) -> Iterator[Json]:
    players = replay.players()
    kills = Counter(casualty.by for casualty in story.deaths)
    dead = Counter(casualty.victim.faction for casualty in story.deaths)
    heard = Counter(lie.lead.faction for lie in story.lies.all)
    factions, everybody = story.history.end.factions, _notable_first(story)
    for name, faction in factions.items():
        turns, people = story.totals[name], [each for each in everybody if each.faction == name]
        pictured = people[: CAST // len(factions)]
        yield {
            "faction": faction,
            "pictured": pictured,
            "others": len(people) - len(pictured),
            "player": players.get(faction.seat, ""),
            "first": min(turns),
            "last": max(turns),
            "kills": kills[name],
            "dead": dead[name],
            "lies": heard[name],
            "belief_url": replay.address(min(turns), faction.seat),
        }


def _chart(replay: Replay, story: Story, measure: str) -> list[charts.Panel]:
    factions = story.history.end.factions
    series = [
        charts.Series(name, factions[name].seat, {turn: getattr(had, measure) for turn, had in turns.items()})
        for name, turns in story.totals.items()
    ]
    return charts.panels(series, replay.last)


def timeline(story: Story) -> list[tuple[int, list[Section]]]:
    sections: defaultdict[int, list[Section]] = defaultdict(list)
    if deaths := story.bloodiest():
        sections[deaths[0].turn].append(word_massacre(deaths))
    for why, casualties in story.moments():
        sections[casualties[0].turn].append(Section(str(HIGHLIGHTS[why]), word_casualties(casualties)))
    for record in story.history.records:
        # Who began the game is told above the timeline.
        news = public_lines([event for event in record.log if record.number or event["code"] != "founded"])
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
        "figure": fallen(casualty),
        "icon": way_icon(casualty),
        "way": word_way(casualty),
        "aliases": [code for code in final.codes if code != casualty.victim.code],
        "trail": list(word_trail(casualty, trail)) if trail else [],
        "revived": story.revival(casualty),
    }
