"""The quick start on the founding form."""

import pytest

from factions.web.gm.settings import default_settings
from tests.support.cast import SECT


@pytest.fixture
def form(cast):
    cast.change(settings=default_settings())
    return cast.page("found/").form()


def test_it_fills_in_a_roster_that_founds_a_sect_and_saves_nothing_itself(cast, form):
    page = form.send("start", name="Mine", description="We *meet* at night", kind="sect")
    filled = page.form()
    assert (filled["name"], filled["description"], page.alerts) == ("Mine", "We *meet* at night", 0)
    assert (cast.saved(), "force 6 robbery 5 investigation 27 sponsors 1" in page.text) == (None, True)
    filled.send()
    assert cast.saved().content["roster"] == {"supporter": 1, "follower": 2}


def test_it_follows_the_games_own_table_and_says_what_that_cannot_give(cast):
    table = {"Thug": {"price": 90, "force": 3, "robbery": 2, "investigation": 0, "sponsors": 0}}
    cast.change(settings=default_settings() | {"classes": table})
    page = cast.page("found/").form().send("start", name="Mine", kind="sect")
    assert "without dice for: investigation, sponsors." in page.text
    page.form().send()
    assert (cast.saved().content["roster"], cast.saved().content["carrier"]) == ({"Thug": 2}, "Thug")


def test_it_builds_on_the_people_and_the_carrier_that_he_has_chosen(form):
    filled = form.send("start", kind="sect", analyst="۱", carrier="analyst").form()
    assert (filled["analyst"], filled["supporter"], filled["carrier"]) == ("1", "1", "analyst")


def test_it_names_a_choice_that_it_had_to_replace(form):
    page = form.send("start", kind="sect", fighter=3)
    assert ("(fighter × 3) did not fit" in page.text, page.form()["fighter"]) == (True, "")


def test_with_no_kind_it_asks_for_one_and_keeps_all_that_was_typed(form):
    page = form.send("start", name="Mine", bandit="2")
    assert ("Choose a kind first" in page.text, page.form()["name"], page.form()["bandit"]) == (
        True,
        "Mine",
        "2",
    )


def test_it_does_not_hide_that_another_tab_has_saved_meanwhile(cast, form):
    cast.send(1, SECT | {"roster": {"follower": 1}})
    assert "Something newer was saved" in form.send("start", name="Mine", kind="mafia").form().send().text
