"""The question before a fourth foul."""

import pytest

from tests.support.mafia.live_moments import at_the_vote
from tests.support.mafia.moderator import Moderator, press

pytestmark = pytest.mark.django_db


def test_it_is_asked_about_from_either_page_keeps_the_hands_and_counts_once():
    gm = at_the_vote().foul(9).foul(9).foul(9)
    assert gm.rule("gestures", 9).page.texts("h1") == ["Give a fourth foul?"]
    asked = gm.follow("table/?at=").foul(9, seats=[1, 2]).page
    assert (asked.texts("p", "say"), gm.state.players[9].fouls) == (["9 Viper"], 3)
    assert gm.follow("table/?at=").ticked == {"seats": ["1", "2"]}

    assert [asked.form().send("gestures").alerts for _twice in range(2)] == [0, 0]

    assert (gm.state.players[9].fouls, gm.state.players[9].disqualified) == (4, True)
    for address in (asked.url, asked.url.replace("fourth=9", "fourth=x")):
        gm.page = gm.browser.get(address)
        assert gm.ticked == {"seats": ["1", "2"]}


def test_a_third_that_is_sent_twice_and_a_grave_offence_ask_nothing():
    gm = Moderator().until("speeches-1-2").foul(9).foul(9)
    form = gm.form
    for _twice in range(2):
        gm.page = press(form, "foul", 9)
    assert (gm.says, gm.state.players[9].fouls) == ("2 Fox has the floor.", 3)
    assert gm.rule("oath", 9).state.players[9].disqualified
