"""The rulebooks of both games in the product."""

import re
from types import SimpleNamespace
from typing import get_args

import pytest
from django.conf import settings as site

from gm.models import Game
from mafia.rules.roles import BAZPORS, SPORT
from mafia.rules.settings import KEYS, Points, Settings
from tests.support.mafia.party import Party
from tests.support.rulebook import rulebook

LANGUAGES = [code for code, _name in site.LANGUAGES]
#: The section in which each setting is described.
SECTIONS = {
    SPORT: {
        "speeches": "post",
        "ties": "S5",
        "first_day": "S6",
        "removal_cancels_vote": "S8",
        "draw_after": "S11",
        "club_names": "S1",
        "short_table": "S1",
    },
    BAZPORS: {"speeches": "post", "link": "B7", "threshold": "B10", "reveal": "B11", "draw_after": "victory"},
}

pytestmark = pytest.mark.django_db
both_games = pytest.mark.parametrize("variant", [SPORT, BAZPORS])


def rulebooks(party, live=False, **settings):
    """One page for each language. The GM reads them, since a live table's players have no accounts."""
    Game.objects.filter(slug=party.slug).update(
        mode_key="live" if live else "post", settings=Settings(**settings).of(party.variant)
    )
    cast = SimpleNamespace(player=party.gm, url=party.url)
    return [rulebook(cast, language) for language in LANGUAGES]


def sections(page):
    return dict(re.findall(r'id="rule-(\w+)">(.*?)</section>', page.html, flags=re.S))


def changed(page, other):
    return {name for name, html in sections(page).items() if html != sections(other)[name]}


def assert_alike(pages):
    """Every language has the same sections, with the same marks and links in each, and no link is dead."""
    english, *others = (
        [(name, re.findall(r'class="house"|href="#[^"]+"', html)) for name, html in sections(page).items()]
        for page in pages
    )
    assert others == [english] * len(others)
    for page in pages:
        assert {link[1:] for link in page.links if link.startswith("#")} <= page.ids


def other_values(key):
    field = Settings.model_fields[key]
    values = get_args(field.annotation) or {bool: [True], int: [77, 88]}[field.annotation]
    return [value for value in values if value != field.default]


@both_games
def test_each_language_has_every_rule_in_its_own_words(variant):
    pages = rulebooks(Party(variant))
    letter = "S" if variant == SPORT else "B"
    rules = [f"{letter}{number}" for number in range(1, 12)]
    assert list(sections(pages[0])) == [*rules, "victory", "post", "table"]
    assert [page.texts("h2")[0] for page in pages] == ["In brief", "Коротко", "در یک نگاه"]
    assert_alike(pages)


@both_games
def test_each_value_of_a_setting_changes_its_own_rule_and_no_other(variant):
    assert set(SECTIONS[variant]) == set(KEYS[variant]) - {"points"}
    party = Party(variant)
    usual = rulebooks(party)
    for key, section in SECTIONS[variant].items():
        earlier = [usual]
        for value in other_values(key):
            pages = rulebooks(party, **{key: value})
            assert_alike(pages)
            for others in earlier:
                assert list(map(changed, pages, others)) == [{section}] * len(LANGUAGES), (key, value)
            earlier.append(pages)


def test_every_one_of_the_points_stands_in_its_place():
    order = [f"{role}_{named}" for role in ("citizen", "sheriff") for named in ("three", "two")]
    order += [f"{role}_{end}" for role in ("citizen", "sheriff", "mafia", "don") for end in ("win", "loss")]
    points = {name: -50.25 - place for place, name in enumerate([*order, "best_player"])}
    assert points.keys() == Points.model_fields.keys()
    for page in rulebooks(Party(), points=Points(**points)):
        shown = re.findall(r"-\d+[.,٫]\d+", page.text)
        assert [float(re.sub("[,٫]", ".", each)) for each in shown] == list(points.values())


def test_the_clubs_names_are_given_only_where_they_are_used():
    party = Party()
    assert "philosophy lecturer" not in rulebooks(party)[0].text
    assert "the don is the philosophy lecturer" in rulebooks(party, club_names=True)[0].text


@both_games
def test_a_live_table_has_its_own_manners_and_no_deadlines(variant):
    party = Party(variant)
    by_post, live = rulebooks(party), rulebooks(party, live=True)
    assert_alike(live)
    for pages, in_force in ((by_post, "post"), (live, "table")):
        for page in pages:
            assert [name for name in ("post", "table") if "<li>" in sections(page)[name]] == [in_force]
