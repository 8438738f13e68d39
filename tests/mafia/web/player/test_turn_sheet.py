"""A seat's turn sheet, and the news, in the games by post."""

import pytest

from mafia.rules.roles import BAZPORS, SPORT
from tests.support.mafia.by_post import SHERIFF, at_the_vote, part, review
from tests.support.mafia.party import Party
from tests.support.programs import Program

pytestmark = pytest.mark.django_db


def sheet(party, seat):
    return "\n".join(Program(party.referee)("GET", f"/api/v1{party.url}turn-sheet/?seat={seat}")["parts"])


def test_before_the_deal_it_asks_for_a_name():
    party = Party()
    assert "Send the name" in sheet(party, 1)
    party.send(1, name="Owl")
    assert sheet(party, 1).endswith("Your name at the table: Owl")


def test_it_has_the_role_what_was_learned_who_is_out_and_the_deadline():
    party = Party().deal().until("night")
    party.play({SHERIFF: {"sheriff": 8}, **{seat: {"shot": 1} for seat in (8, 9, 10)}})
    sheriffs, citizens = sheet(party, SHERIFF), sheet(party, 2)
    assert "Your card: sheriff" in sheriffs and "What you have learned" in sheriffs
    assert "sheriff" not in citizens and "learned" not in citizens
    assert "• 1 Owl (out)\n• 2 Fox\n" in citizens and "The phase closes by" in citizens
    assert "Your move" in sheet(party, 1) and "Your move" not in citizens


def test_it_puts_the_question_with_its_choices_and_repeats_what_was_read():
    party = at_the_vote()
    assert sheet(party, 1).endswith("4 Hare / 5 Crow / 6 Wolf / Abstain")
    party.send(1, vote=5)
    assert "5 Crow" in sheet(party, 1).partition("as it was read")[2]


def test_it_has_all_that_was_said_since_the_seats_last_move():
    party = Party(speeches="in_turn").deal().until("speeches")
    for seat in (1, 2, 3):
        party.play({seat: {"speech": f"Words of {seat}"}})
    assert [f"Words of {seat}" in sheet(party, 4) for seat in (1, 2, 3)] == [True, True, True]
    assert [f"Words of {seat}" in sheet(party, 2) for seat in (1, 2, 3)] == [False, True, True]


@pytest.mark.parametrize("variant", [SPORT, BAZPORS])
def test_the_news_has_the_standing_and_the_deadline_and_names_nobody_as_late(variant):
    party = Party(variant).deal().until("speeches")
    party.play({1: {"speech": "Hello"}})
    news = part(review(party, party.turn.number - 1), 'id="forum-news"', "</details>")
    assert "Still in the game: 1. Owl, 2. Fox" in news and "The phase closes by" in news
    assert "Sent no orders" not in news


def test_a_tally_has_a_line_for_each_nominee():
    party = at_the_vote()
    party.play({seat: {"vote": 4} for seat in (1, 2)})
    assert "\n• 4 Hare (2): 1 Owl, 2 Fox\n" in sheet(party, 1)
