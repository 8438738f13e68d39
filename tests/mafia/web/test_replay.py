"""The replay of a Mafia game."""

import pytest

from gm.models import User
from tests.support.client import Browser
from tests.support.mafia import finished
from tests.support.mafia.finished import Evening, in_order, rows

pytestmark = pytest.mark.django_db


def test_the_story_opens_all_roles_and_each_turn_has_its_truth_and_what_a_seat_knew():
    party = finished.bazpors()
    User.objects.filter(username="owl").update(username="night-bird")
    home, guest = finished.public_link(party), Browser()
    story, night = guest.get(home), f"{home}4/"

    assert story.texts("h1") == ["The town wins"]
    assert ["9 Viper", "citizen Night 1: turned mafia", "Day 2: disqualified"] in rows(story)
    in_order(story.text, "Night 1", "Trade: 3 Lynx is given up for 9 Viper.", "Day 2", "2 Fox (nato) is out")
    assert night in story.links
    assert "night-bird" not in story.html
    assert "1 Owl night-bird" in party.player(2).get(f"{party.url}replay/").text

    in_order(guest.get(night).text, "Night 1", "reads as mafia. told to 4", "The doctor's save: 5 Crow")
    citizen, detective, turned = (guest.get(f"{night}?seat={seat}") for seat in (10, 4, 9))
    assert citizen.texts("div", "event") == [
        "Morning comes. Left in the night: 3 Lynx.",
        "The bazpors summons two suspects: 1 Owl, 2 Fox.",
        "10 Bear is dealt a card: citizen. secret",
    ]
    assert "The detective's check: 2 Fox — reads as mafia." in detective.text
    assert [row for row in rows(turned)[1:] if row[1]] == [["9 Viper", "mafia", ""]]
    assert ["3 Lynx out", "", "shayad"] in rows(turned)
    assert ["2 Fox out", "nato", ""] in rows(guest.get(f"{home}8/?seat=10"))


def test_every_turn_of_a_game_by_post_is_reached_by_its_name_and_keeps_its_speeches():
    party = finished.sport()
    home, guest = finished.public_link(party), Browser()

    pages = [guest.get(f"{home}{number}/") for number in range(party.game.turns_published)]

    assert {page.status for page in pages} == {200}
    assert pages[2].texts("h1") == ["Day 1 · Speeches"]
    assert "<strong>nobody</strong>" in pages[2].html
    assert pages[2].texts("a", "chip")[: len(pages)] == [
        *("Set-up", "The introduction night", "Speeches", "Vote", "Last word", "Night 1"),
        *("The victim's last word", "Speeches · with a ruling", "Speeches · with a ruling"),
    ]


def test_at_a_live_table_the_speeches_that_left_no_trace_are_skipped_and_a_draw_is_called_one():
    evening = Evening().go_on().go_on().go_on(nominate=5).go_on().go_on().draw()
    gm, home = Browser(evening.referee), f"/games/{evening.slug}/replay/"

    story, nomination = gm.get(home), gm.get(f"{home}3/?seat=1")

    assert story.texts("h1") == ["It is a draw"]
    assert nomination.texts("a", "chip")[:3] == ["Set-up", "Speeches · 2", "Speeches · 5"]
    assert nomination.texts("div", "event")[0] == "2 Fox nominates 5 Crow."
    assert [f'href="{home}{n}/?seat=1" rel' in nomination.html for n in (0, 2, 4, 6)] == [1, 0, 0, 1]
    assert "Nothing of this turn is on record." in gm.get(f"{home}4/").text
