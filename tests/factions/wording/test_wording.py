import re
from typing import get_args

import pytest
from django.utils import translation

from factions.rules import report
from factions.rules.refusals import Why
from factions.rules.world import Topic
from factions.wording import leads, refusals
from factions.wording.briefing import briefing
from factions.wording.changes import changes
from factions.wording.events import word_event
from factions.wording.headlines import headline
from factions.wording.review import steps
from factions.wording.rulings import word_ruling
from factions.wording.text import Line
from gm.wording.text import plain
from tests.support.factions.players import random_game


def every_line(played):
    events, world = played.result.events, played.result.world
    for step in steps(report.log(events)):
        yield from step.lines
        yield from (line for order in step.orders for line in order.lines)
    for _faction, lines in changes(played.before, world):
        yield from lines
    yield from (Line(word_ruling(ruling)) for ruling in played.rulings)
    for name in world.factions:
        told = report.report(events, name)
        brief, top = briefing(told), headline(told, name)
        yield from (*brief.news, *brief.loss_lines, *brief.leads, *brief.other_lines)
        yield from (Line(text) for card in brief.cards for text in card.texts)
        yield from (Line(top.title), Line(top.summary))


LETTERS = {"en": "[a-z]", "ru": "[а-я]", "fa": "[ا-ی]"}


@pytest.mark.parametrize("language", LETTERS)
def test_whatever_happens_in_random_games_is_put_into_the_readers_words(language):
    with translation.override(language):
        turns = [played for seed in range(25) for played in random_game(seed, ruled=seed % 2)]
        lines = [line for played in turns for line in every_line(played)]
    assert len(lines) > 5000
    for line in lines:
        assert "%(" not in line.text
        assert re.search(LETTERS[language], re.sub("<b.*?</b>", "", line.text)), line.text


def test_every_code_of_the_rules_has_words():
    assert {*refusals.REFUSALS, *refusals.CANCELLATIONS, *refusals.STOPS} == set(Why)
    assert set(leads.SENTENCES) == set(get_args(Topic))


def test_markup_and_percent_signs_in_a_name_stay_text():
    line = word_event("dropped_out", {"faction": "<i>100%(x)s</i> & co"})
    assert line.text.startswith('<b class="code">&lt;i&gt;100%(x)s&lt;/i&gt; &amp; co</b> has nobody left')
    assert plain(line.text) == "<i>100%(x)s</i> & co has nobody left and is out of the game."
