"""The replay's page on one turn: the truth, or what one faction believed."""

from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from django.utils.translation import gettext as _

from factions.advice.cases import Casebook
from factions.advice.dossier import Claim, Dossier, Drawer, from_reports, from_view
from factions.replay.history import TurnRecord
from factions.replay.story import Story
from factions.replay.totals import totals_in
from factions.rules.game import view_from
from factions.rules.world import Character
from factions.web.replay.figures import believed
from factions.wording import dossier as words
from factions.wording.lies import WordedLie, word_waste
from factions.wording.review import Step, public_lines, steps
from factions.wording.story import (
    Figure,
    Section,
    word_deals,
    word_discoveries,
    word_failed_name,
    word_fighting,
    word_move,
)
from gm.contract.rules import Json
from gm.games.replay import Replay
from gm.models import Report, Turn

#: How many of the freshest suspects a point of view opens with.
LINE_UP = 9


def truth(story: Story, record: TurnRecord) -> Json:
    return {
        "sections": [section for section in _sections(story, record) if section.lines],
        "told": [WordedLie(story, lie) for lie in story.lies.all if record.number in lie.turns],
        "standings": list(_standings(record)),
        "steps": _steps(record),
    }


def _sections(story: Story, record: TurnRecord) -> Iterator[Section]:
    charged = story.lies.charged
    yield Section(_("The struggle"), list(word_fighting(story, record)))
    yield Section(_("News"), public_lines(record.log))
    yield Section(_("Deals"), list(word_deals(record)))
    yield Section(_("Notebooks"), [word_move(move) for move in story.moves(record.number)])
    yield Section(_("The hunt"), list(word_discoveries(story.knowledge, record)))
    yield Section(
        _("False trails"),
        [word_waste(result, charged[result]) for result in record.results if result in charged],
    )


def _standings(record: TurnRecord) -> Iterator[Json]:
    """Each faction's totals with their changes, for those who took part in the turn."""
    before = totals_in(record.before)
    gone = {name for name, each in record.before.factions.items() if each.out}
    for name, now in totals_in(record.after).items():
        if name not in gone:
            pairs = zip(now, before.get(name, now), strict=True)
            cells = [
                (has, f"{has - had:+}".replace("-", "\N{MINUS SIGN}") if has != had else "")
                for has, had in pairs
            ]
            yield {"name": name, "cells": cells}


def _steps(record: TurnRecord) -> list[Step]:
    """The GM's log, naming a line's reader only if he is another."""
    found = steps(record.log, record.before)
    for order in (order for step in found for order in step.orders):
        order.lines = [
            replace(line, audience="") if line.audience == order.faction else line for line in order.lines
        ]
        if order.at and _killed_nobody(record.log[order.at - 1]):
            order.lines.append(word_failed_name(record, record.log[order.at]["data"]["order"]["name"]))
    return found


def _killed_nobody(event: Json) -> bool:
    return event["code"] == "written" and not event["data"]["died"]


def belief(replay: Replay, story: Story, number: int, seat: int) -> Json:
    world = story.history.world_after(number)
    view, reports = view_from(world, seat), replay.reports(seat, number)
    book = Casebook(view, Dossier([*from_view(view), *from_reports(reports)], {}))
    strangers = [each for each in world.characters.values() if each.alive and each.faction != view.name]
    files = {drawer: list(_files(story, book, drawer, number)) for drawer in get_args(Drawer)}
    heard = [lie for lie in story.lies.all if lie.lead.faction == view.name]
    return {
        "view": view,
        "roster": [
            (each, Figure(each.code, "" if each.status == "free" else each.status, view.name))
            for each in sorted(view.roster, key=lambda member: member.status == "dead")
        ],
        "report": Report(turn=Turn(game=replay.game), events=reports.get(number, [])),
        "told": [WordedLie(story, lie) for lie in heard if number in lie.turns],
        "lies_held": sum(lie.lead.turn <= number for lie in heard),
        "strangers": len(strangers),
        **_known(story, view.name, strangers, number),
        "line_up": [] if view.out else files["suspect"][:LINE_UP],
        "drawers": [
            (words.DRAWERS[drawer], its, any(file["misled"] for file in its))
            for drawer, its in files.items()
            if its
        ],
    }


def _known(story: Story, faction: str, strangers: list[Character], number: int) -> Json:
    knowledge = story.knowledge
    return {
        "codes_known": sum(bool(knowledge.of_code(faction, each.code, number + 1)) for each in strangers),
        "names_known": sum(bool(knowledge.of_name(faction, each.name, number + 1)) for each in strangers),
    }


def _files(story: Story, book: Casebook, drawer: Drawer, number: int) -> Iterator[Json]:
    def worded(claim: Claim) -> Json:
        lie = story.lies.find(book.view.name, claim.what, claim.about, claim.value)
        # A ruling may have made it true by the time that it was confirmed.
        false = lie and lie.lead.turn <= number and claim.grade != "confirmed"
        return {
            "text": words.word_claim(claim, drawer),
            "grade": claim.grade,
            "heard": words.word_sources(claim),
            "lie": WordedLie(story, lie) if lie and false else None,
        }

    for file in book.dossier.files(drawer):
        claims = [worded(claim) for claim in file.claims]
        yield {
            "title": file.title,
            "figure": None if drawer == "faction" else believed(book, file),
            "claims": claims,
            "misled": any(claim["lie"] for claim in claims),
        }
