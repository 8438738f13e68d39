"""Faces and colours in the replay: by the truth, or by what a faction believed."""

import re

import pytest
from django.template import Context, Template

from factions.advice.cases import Casebook
from factions.advice.dossier import Dossier
from factions.advice.statements import Statement
from factions.rules.game import view_from
from factions.web.replay.figures import believed
from factions.wording.story import Figure, word_casualties
from gm.models import Game
from tests.support.factions.positions import order
from tests.support.factions.replays import Staged


def render(template, **context):
    game = Game()
    game.seat_numbers = {"Sect": 1, "Tom & Co": 8}
    context |= {"game": game}
    return Template("{% load death_note_replay %}" + template).render(Context(context))


@pytest.mark.parametrize(
    ("heard", "frame", "faction"),
    [
        ([("suspect", "")], "", ""),
        ([("faction", "Clan", "unconfirmed")], "", "Clan"),
        ([("faction", "Clan", "unconfirmed"), ("faction", "Squad", "unconfirmed")], "", ""),
        ([("faction", "Clan", "unconfirmed"), ("faction", "Squad", "confirmed")], "", "Squad"),
        ([("dead", "")], "dead", ""),
    ],
)
def test_a_suspect_looks_as_his_file_says(heard, frame, faction):
    dossier = Dossier([Statement(1, "gm", what, "Owl", *rest) for what, *rest in heard], {})
    book = Casebook(view_from(Staged().world, 1), dossier)
    assert believed(book, dossier.suspect("Owl")) == Figure("Owl", frame, faction)


def test_the_fallen_have_their_frames_and_their_true_factions():
    staged = Staged()
    orders = [order("attack", "Clerk", target="Kid", mode="alive"), order("write", "Shade", name="Real Owl")]
    staged.play(dice={"attack": 10}, Sect=orders)
    told = [(beat.icon, *beat.figures) for beat in word_casualties(staged.story.casualties)]
    assert told == [("crosshair", ("Kid", "captive", "Clan")), ("feather", ("Owl", "dead", "Clan"))]


def test_a_faction_in_a_sentence_has_its_seats_colour_and_shape():
    names = '<b class="side">Sect</b> <b class="code">Owl</b> <b class="code">Tom &amp; Co</b>'
    page = render("{% filter in_colours:game %}" + names + "{% endfilter %}")
    assert re.findall('class="(.*?)"', page) == ["side style-0 shape-0", "code", "side style-1 shape-2"]
    assert "Tom &amp; Co" in page
