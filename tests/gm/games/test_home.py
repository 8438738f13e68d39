"""The list of a person's games."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from gm.games import seating
from gm.games.dashboard import dashboard_of
from gm.registry import kind_of
from tests.support.cast import SECT, Cast, account
from tests.support.client import Browser

pytestmark = pytest.mark.game("toy")


def states(cast):
    return tuple(item.state for person in (cast.gm, cast.player) for item in dashboard_of(person.user))


def another_game(cast, title, hours):
    """The same player has seat 1 in it, and turn 1 is due in so many hours."""
    other = Cast(title)
    other.game.seats.filter(number=1).update(user=cast.player.user)
    other.change(title=title)
    other.begin()
    other.game.turns.filter(number=1).update(deadline=hours and timezone.now() + timedelta(hours=hours))
    return other


def test_games_that_wait_for_me_come_first_by_deadline_and_then_those_with_unread_talk(cast):
    hours = {"Over": 1, "Talking": 9, "Ready": 1, "Soon": 2, "Later": 30, "Whenever": None}
    made = {title: another_game(cast, title, due) for title, due in hours.items()}
    cast.found()
    made["Over"].end()
    made["Over"].publish()
    for title in ("Talking", "Ready"):
        made[title].order(1, ready=True)
    for title in ("Talking", "Later"):
        made[title].rival.get(made[title].talk("all", 2)).form().send(text="Hello")
    page = cast.player.get("/")
    assert page.texts("a", "name") == ["Soon", "Later", "Whenever", "Talking", "Ready", "Rain", "Over"]
    assert "Nothing to do for now Talking" in page.text


def test_each_stage_of_a_game_says_what_the_gm_and_the_player_have_to_do(cast):
    seen = [states(cast)]
    steps = (cast.found, cast.begin, lambda: cast.order(1), lambda: cast.order(1, ready=True), cast.end)
    for step in (*steps, cast.publish, cast.finalise):
        step()
        seen.append(states(cast))
    assert seen == [
        ("start", "set_up"),
        ("start", "waiting"),
        ("open", "orders"),
        ("open", "not_ready"),
        ("open", "waiting"),
        ("review", "waiting"),
        ("finalise", "over"),
        ("over", "over"),
    ]


def test_a_founding_that_is_not_marked_ready_leads_to_a_page_that_exists(cast):
    cast.send(1, SECT)
    links = [link for link in cast.player.get("/").links if cast.slug in link]
    assert {cast.player.get(link).status for link in links} == {200}


def test_a_deadline_is_shown_in_the_readers_own_zone_and_else_in_utc(playing):
    playing.game.turns.filter(number=1).update(deadline=datetime(2099, 7, 1, 22, 30, tzinfo=UTC))
    home = playing.player.get("/time-zone/").form().send(time_zone="Asia/Tokyo")
    assert home.texts("time") == playing.page("orders/").texts("time") == ["Thu, 2 July, 07:30"]
    assert "data-device-zone" not in home.html
    assert playing.rival.get("/").texts("time") == ["Wed, 1 July, 22:30 UTC"]
    home = playing.player.get("/time-zone/").form().send(time_zone="")
    assert (home.texts("time"), "data-device-zone" in home.html) == (["Wed, 1 July, 22:30 UTC"], True)


def test_a_game_shows_its_kind_and_the_day_on_which_it_was_made_in_the_readers_zone(cast):
    cast.change(created_at=datetime(2030, 3, 20, 22, 30, tzinfo=UTC))
    home = cast.player.get("/time-zone/").form().send(time_zone="Asia/Tokyo")
    assert f"Rain {kind_of(cast.game).name} · 21 March 2030" in home.text
    assert home.form("/language/").send("fa").texts("span", "day") == ["1 فروردین 1409"]


def test_a_finished_game_says_who_won(playing):
    playing.end()
    playing.publish()
    playing.game.seats.update(won=False)
    assert playing.player.get("/").texts("span", "result") == ["Nobody won."]
    playing.game.seats.filter(number=1).update(won=True)
    told = [person.get("/").texts("span", "result") for person in (playing.player, playing.rival)]
    assert told == [["You won."], [f"Victory: {playing.seat(1).title}"]]


def test_a_leaver_is_told_what_he_can_still_do_on_home_and_at_the_games_addresses(playing):
    desk, advice = playing.seat(1).get_absolute_url(), "can invite you back to the same seat"
    playing.player.get(f"{playing.url}seats/1/resign/").form().send()
    pages = [playing.player.get(url) for url in ("/", desk, playing.url)]
    assert [(page.status, advice in page.text) for page in pages] == [(200, True), (404, True), (404, True)]
    assert "Rain" not in Browser(account("stranger")).get(playing.url).html
    seating.join(playing.seat(1), playing.player.user)
    assert advice not in playing.player.get("/").text


def test_a_zone_that_does_not_exist_is_refused(cast):
    assert cast.player.get("/time-zone/").form().force(time_zone="Mars/Olympus").faults == {"time_zone"}
