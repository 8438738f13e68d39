"""Stepping back, double taps and stale pages at a live table."""

from dataclasses import replace

import pytest

from gm.games import live
from mafia.rules.roles import BAZPORS
from tests.support.client import Browser
from tests.support.mafia.live_moments import STALE, standing
from tests.support.mafia.moderator import Moderator, press
from tests.support.mafia.party import account

pytestmark = pytest.mark.django_db


def step_back(gm):
    live.step_back(gm.game, live.mark(gm.game), gm.user)


@pytest.mark.slow
def test_every_tap_of_a_game_can_be_taken_back_to_the_deal():
    gm = Moderator().until("speeches-1-9")
    taps = [
        lambda: gm.pick(1),
        lambda: gm.pick(8),
        lambda: gm.rule("gestures", 9),
        gm.next,
        lambda: gm.pick(9),
        gm.next,
        lambda: gm.hands([1, 2, 3, 4, 5, 6]),
        lambda: gm.rule("hand_back", 1),
        lambda: gm.hands([]),
        lambda: gm.rule("other", 8),
        lambda: gm.next().pick(7),
        lambda: gm.next().pick(7),
        lambda: gm.rule("night_signal", 10),
        lambda: gm.until("night-1.dawn").next(),
        lambda: gm.rule("disqualify", 9),
    ]
    history = []
    for tap in taps:
        history.append(standing(gm))
        tap()
    assert gm.game.status == "ended"
    for number, before in enumerate(reversed(history)):
        step_back(gm)
        assert standing(gm) == before
        if number % 6 == 0:
            gm.check_record()
    for _turn in range(10):
        step_back(gm)
    deal = gm.browser.get(gm.url).form()
    assert (deal["seat7"], deal["seat10"]) == ("sheriff", "don")
    gm.check_record()
    deal.send("cards", seat1="sheriff", seat7="citizen")
    assert gm.state.seat_of("sheriff") == 1


def test_back_undoes_what_is_on_the_screen_and_otherwise_only_shows_the_one_before():
    gm = Moderator(first_day="no_vote").until("night-1.mafia").pick(1).next().pick(7).next()
    assert gm.back().page.texts("p", "answer") == ["The sheriff"]
    assert (gm.back().at, gm.page.texts("p", "answer")) == ("night-1.don.don", [])
    assert gm.back().at == "night-1.mafia.all"
    assert 'aria-pressed="true"' in gm.page.html
    assert 'aria-pressed="true"' not in gm.back().page.html
    assert gm.back().back().at == "speeches-1-10.speech"
    assert gm.until("speeches-2").back().at == "night-1.dawn"
    assert "A step was taken back at the table." in gm.browser.get(f"/games/{gm.slug}/log/").text


def test_stepping_back_deals_no_other_cards_and_stops_at_the_deal():
    gm = Moderator(deal="site")
    dealt, back = gm.state, gm.undo
    deal = back.send().form()
    assert "no step to take back" in back.force(mark=deal["mark"]).text
    deal.send("site")
    assert gm.state == dealt


def test_a_finished_game_can_be_stepped_out_of_until_it_is_finalised():
    gm = Moderator(BAZPORS).rule("end").back()
    assert (gm.game.status, gm.at) == ("running", "introduction-0.dawn")
    back = gm.rule("end").undo
    finalised = gm.page.form("/finalise/").send()
    assert "Back" not in finalised.text
    assert "finalised, so nothing can be undone" in back.send().text
    assert "The game is over" in gm.browser.post(f"{gm.url}rule/", back.values | {"do": "end"}).text
    assert gm.game.status == "finalised"


def test_a_double_tap_does_a_thing_once():
    gm = Moderator().until("speeches-1-9")

    def key(seat):
        return replace(gm.form, buttons=[(None, None)], values=gm.form.values | {"pick": [seat]})

    def twice(form, *pressed, **ticked):
        before = standing(gm)
        first, once = form.send(*pressed, **ticked), standing(gm)
        gm.page = form.send(*pressed, **ticked)
        assert before != once == standing(gm)
        assert (gm.page.url, gm.page.alerts) == (first.url, 0)

    twice(key(3))
    twice(gm.form, "next")
    twice(gm.follow("/rule/").page.form(), "gestures", seat=1)
    twice(gm.follow("/rule/").page.form(), "gestures", seat=1)
    twice(gm.undo)
    twice(key(4))
    twice(gm.undo)
    twice(gm.pick(4).next().form, "next", seats=[1, 2])
    twice(gm.form, "next")
    twice(gm.follow("/rule/").page.form(), "end")
    twice(gm.undo)
    assert gm.state.players[1].fouls == 1


def test_a_stale_page_changes_nothing():
    gm = Moderator().until("speeches-1-2")
    for meanwhile in (
        lambda: gm.next().back(),
        lambda: gm.back().next(),
        lambda: gm.until("speeches-1-4"),
        lambda: gm.pick(5),
        lambda: gm.rule("gestures", 4),
    ):
        main, back, ruling = gm.form, gm.undo, gm.browser.get(f"{gm.url}rule/").form()
        meanwhile()
        before = standing(gm)
        for page in (main.send("next"), back.send(), ruling.send("other", seat=4)):
            assert STALE in page.text
        assert standing(gm) == before
    assert STALE in press(main, "pick", 7).text


def test_what_no_page_offers_is_refused():
    gm = Moderator().until("speeches-1-1")
    before, ruling = standing(gm), gm.browser.get(f"{gm.url}rule/").form()
    assert "not one of the choices" in gm.form.force(pick="11").text
    assert "Pick one seat." in ruling.force(do="gestures").text
    assert "Pick one seat." in ruling.send("gestures", seat=[1, 2]).text
    assert "no such seat" in ruling.force(do="gestures", seat="11").text
    assert "not a ruling" in ruling.force(do="deal", seat="1").text
    assert gm.form.force(mark="x").status == 400
    assert standing(gm) == before


def test_an_imported_game_goes_on_and_steps_back_tap_by_tap():
    gm = Moderator(first_day="no_vote").until("night-1.mafia").pick(1).next().pick(7)
    gm.slug, gm.browser = gm.check_record().slug, Browser(account("heir"))
    gm.page = gm.browser.get(f"/games/{gm.slug}/")
    assert gm.at == "night-1.don.don"
    assert "The shots kill 1 Owl." in gm.back().until("night-1.dawn").page.text
    assert gm.next().state.players[10].answers == []
