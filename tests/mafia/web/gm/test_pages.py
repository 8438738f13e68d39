"""The GM's pages of a game by post."""

import pytest

from mafia.rules.roles import BAZPORS, SPORT
from tests.support.client import crawl
from tests.support.mafia.by_post import BLACKS, has_move, move, own, part, review
from tests.support.mafia.party import Party

pytestmark = pytest.mark.django_db


def ruling(party, seat, do):
    return own(party, f"seats/{seat}/{do}/").form()


def publish(page):
    return page.form_with("warned").send()


def test_the_overview_has_every_role_what_is_being_sent_and_the_whole_log():
    party = Party(BAZPORS).deal().until("night")
    party.send(1, shot=9)
    party.send(5, doctor=5)
    sent = part(own(party), 'id="sent"', "</section>")
    assert "1 Owl Shot: 9 Viper" in sent
    assert "2 Fox nothing sent" in sent
    party.play({7: {"link": 4}})
    page = own(party)
    assert "5 Crow doctor The doctor's saves of himself. Uses left: 1." in page.text
    assert "4 Hare detective linked to the mohaghegh" in page.text
    assert "9 Viper citizen Night 1: shot by the mafia" in page.text
    assert "1 Owl · Shot: 9 Viper. It kills." in page.text
    assert party.seat(1).submissions.last().created_at.isoformat() in page.html
    assert not [link for link in page.links if link.endswith("/foul/")]
    assert party.gm.get(f"/{SPORT}/{party.slug}/gm/").status == 404
    assert party.player(1).get(page.url).status == 404


def test_a_foul_is_given_once_can_be_taken_off_and_loses_no_vote():
    party = Party().deal().until("speeches")
    party.play({1: {"speech": "", "nominate": 5}, 2: {"speech": "", "nominate": 3}})
    party.send(1, vote=5)
    foul, stale = ruling(party, 4, "foul"), ruling(party, 6, "foul")
    assert foul.send().faults == {"offence"}
    for _twice in range(2):
        assert "4 Hare citizen fouls: 1" in foul.send(offence="hand_back").text
    assert move(party.page(1))["vote"] == "5"

    refused = stale.send(offence="oath", reason="Swore")
    assert ("moved on" in refused.text, party.state.players[6].exit) == (True, None)
    refused.form().send()
    assert party.state.players[6].disqualified
    ruling(party, 4, "pardon").send(reason="Wrong seat")
    assert (party.state.players[4].fouls, party.state.step) == (0, "vote")


@pytest.mark.parametrize("in_review", [False, True], ids=["an open phase", "a draft"])
def test_a_foul_that_is_gone_back_to_and_changed_is_no_second_foul_unless_he_insists(in_review):
    party = Party(auto_publish=False).deal().until("speeches")
    if in_review:
        party.gm.get(party.url).form("/close/").send()
    form = ruling(party, 4, "foul")
    assert [form.send(offence="gestures").alerts for _twice in range(2)] == [0, 0]
    for changed in ({"offence": "foreign"}, {"offence": "gestures", "reason": "Waved"}):
        told = form.send(**changed)
        assert "since you opened this page: A foul to seat 4" in told.text
        assert party.turn.draft().snapshot["players"]["4"]["fouls"] == 1
    assert told.form()["reason"] == "Waved"
    told.form().send()
    assert party.turn.draft().snapshot["players"]["4"]["fouls"] == 2


def test_a_third_foul_costs_no_speech_to_one_who_is_out():
    party = Party().deal().until("night")
    party.play({seat: {"shot": 1} for seat in BLACKS})
    for seat in (1, 1, 2, 2):
        party.rule("foul", seat, offence="other")
    assert ["his next speech" in own(party, f"seats/{seat}/foul/").text for seat in (1, 2)] == [False, True]


def test_a_disqualification_is_confirmed_first_and_can_be_taken_back():
    party = Party(BAZPORS).deal()
    asked = own(party, "seats/2/disqualify/")
    assert "He leaves at once" in asked.text
    assert (asked.form().send().faults, party.state.players[2].exit) == ({"reason"}, None)
    asked.form().send(reason="Showed his card")
    assert "2 Fox is disqualified." in party.page(5).text

    taken = party.gm.get(f"{party.url}turns/1/take-back/").form().send()
    (remove,) = (form for form in taken.diverted.values() if "/unrule/" in form.action)
    changed = remove.send()
    assert "No longer happens 2 Fox is disqualified." in changed.text
    publish(changed)
    assert (has_move(party.page(2)), party.state.step) == (True, "introduction")


def test_a_reviewed_phase_takes_rulings_and_words_and_can_be_reopened():
    party = Party(auto_publish=False).deal().until("speeches")
    party.send(1, speech="Hello")
    party.gm.get(party.url).form("/close/").send()
    assert "goes on when the GM publishes it" in party.page(2).text
    for _each in range(2):
        page = ruling(party, 1, "foul").send(offence="honestly")
    assert "Now happens Foul 2 for 1 Owl" in page.text
    assert "What follows Night 1" in page.text
    assert "fouls" not in party.page(2).text

    party.gm.get(f"{party.url}turns/2/reopen/").form().send()
    assert "Not published yet: A foul to seat 1" in own(party).text
    move(party.page(2)).send(speech="Just in time")
    page = party.gm.get(party.url).form("/close/").send()
    page.form_with("warned").send(**{"prose-all": "Dusk falls", "prose-2": "Be quicker"})
    assert "Dusk falls" in party.page(3).text
    assert ["Be quicker" in party.page(seat).text for seat in (2, 3)] == [True, False]
    assert party.state.players[1].fouls == 2


def test_the_gm_ends_a_game_in_a_draw_and_the_news_holds_no_secret():
    party = Party(auto_publish=False).deal().until("night")
    party.play({7: {"sheriff": 8}})
    news = part(review(party, 3), 'id="forum-news"', "</details>")
    assert ("Morning comes" in news, "check" in news) == (True, False)
    asked = party.gm.get(f"{party.url}end/")
    assert "ends in a draw" in asked.text
    assert "It is a draw" in publish(asked.form().send(reason="No time")).text
    assert "It is a draw" in party.page(1).text


def test_the_gm_can_look_as_a_seat_and_enter_a_leavers_last_word():
    party = Party().deal().until("night")
    party.play({seat: {"shot": 1} for seat in BLACKS})
    desk = party.gm.get(party.url)
    assert (desk.text.count("Enter his move"), desk.text.count("nothing sent")) == (1, 1)
    assert not has_move(party.gm.get(party.desk(1)))
    move(desk.form("/1/enter/").send("1")).send(speech="Sent by letter")
    assert party.seat(1).submissions.last().source == "gm"
    assert "1 Owl Sent by letter" in party.page(2).text


def test_no_page_of_a_game_speaks_of_orders_factions_or_bots():
    party = Party(BAZPORS).deal()
    party.send(1)
    seats_pages = crawl(party.player(1), party.url)
    del seats_pages[f"{party.url}rules/"]
    gms_pages = [party.gm.get(party.url + path) for path in ("", "turns/0/", "end/", "turns/0/take-back/")]
    for page in [*gms_pages, *(page for url, page in seats_pages.items() if party.slug in url)]:
        assert page.status == 200, page.url
        assert not [word for word in (" orders", "faction", " bot ") if word in page.text.lower()], page.url
