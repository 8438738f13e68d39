"""Replacing a player, resigning, and co-GMs."""

import pytest
from django.conf import settings

from gm.models import CoGMInvitation
from gm.turns.locking import Conflict
from gm.turns.submitting import Sending, submit
from tests.support.cast import PASSWORD, account, twice
from tests.support.client import CSRF, Browser, crawl


def replace(cast, seat=1, **typed):
    return cast.gm.get(f"{cast.url}seats/{seat}/replace/").form().send(**typed)


def join(person, link):
    """Whether or not the page offers it."""
    return person.post(link, {CSRF: person.token()})


def co_gm_link(cast):
    cast.gm.get(cast.url).form("co-gms/").send("invite")
    return CoGMInvitation.objects.get(game=cast.game).link.removeprefix(settings.BASE_URL)


def gather(cast):
    return cast.order(1, {"do": "gather", "by": cast.codes("analyst")}, ready=True)


def test_fault_15_a_replaced_player_loses_every_page_the_api_and_his_notices_at_once(playing):
    seat, stale = playing.seat(1), playing.form("gather")
    pages = [url for url in crawl(playing.player, "/", f"{playing.api}view/") if playing.slug in url]
    assert playing.player.user.notices.exists()
    twice(playing.gm.get(f"{playing.url}seats/1/replace/").form())
    assert {playing.player.get(url).status for url in pages} == {404}
    assert stale.send(by=playing.codes("analyst")).status == 404
    assert (
        playing.player.put(f"{playing.api}orders/", {"turn": 1, "revision": 0, "content": {}}).status_code
        == 404
    )
    # A request of his that was already past the door.
    with pytest.raises(Conflict):
        submit(seat, playing.player.user, Sending(1, 0, {}))
    assert not playing.player.user.notices.exists()
    assert "player no longer plays Apples" in playing.log(playing.rival)


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize(("choice", "ran"), [("keep", ["gather"]), ("drop", [])])
def test_fault_15_the_gm_keeps_or_drops_the_orders_of_a_replaced_player(playing, closed, choice, ran):
    gather(playing)
    if closed:
        playing.close()
    assert replace(playing).faults == {"orders"}
    replace(playing, orders=choice)
    playing.close()
    assert [
        each["data"]["order"]["do"] for each in playing.turn.draft().log if each["code"] == "order"
    ] == ran


def test_a_turn_waits_for_the_newcomer_even_if_the_old_player_was_ready(playing):
    gather(playing)
    replace(playing, orders="keep")
    playing.order(2, ready=True)
    assert playing.turn.status == "open"


def test_the_newcomer_gets_the_factions_whole_history_and_none_of_its_missed_turns(playing):
    playing.page("dossier/note/").form().send(text="An old note")
    playing.player.get(playing.talk("1-2")).form().send(text="An old message")
    playing.play()
    report = playing.player.get(f"{playing.url}seats/1/reports/1/").texts("article")
    replace(playing)
    newcomer = Browser()
    newcomer.get(playing.invitation(1)).form().send(username="Near", password=PASSWORD)
    assert newcomer.get(f"{playing.url}seats/1/reports/1/").texts("article") == report
    assert "An old note" in newcomer.get(f"{playing.desk()}dossier/").text
    assert "An old message" in newcomer.get(playing.talk("1-2")).text
    assert "Near now plays Apples" in playing.log(playing.rival)
    assert [place.missed for place in playing.gm.get(playing.url).response.context["places"]] == [0, 1]


def test_fault_17_nobody_who_runs_or_ran_the_game_or_held_another_seat_can_take_one(playing):
    past, present = Browser(account("past")), Browser(account("present"))
    join(past, co_gm_link(playing))
    past.get(playing.url).form("co-gms/").send("dismiss")
    join(present, co_gm_link(playing))
    replace(playing, 1)
    replace(playing, 2)
    for person in (playing.gm, present, past, playing.rival):
        assert "cannot" in join(person, playing.invitation(1)).text
        assert playing.seat(1).user is None
    join(playing.player, playing.invitation(1))
    assert playing.seat(1).user == playing.player.user


def test_fault_17_a_player_cannot_become_a_co_gm(playing):
    assert "cannot run it" in join(playing.player, co_gm_link(playing)).text
    assert not playing.game.co_gms.exists()


def test_the_link_that_seated_the_old_player_does_not_seat_anybody_again(cast):
    old = cast.invitation()
    cast.outsider.get(old).form().send().form().send(name="Ninth", kind="police")
    cast.begin()
    replace(cast, 3)
    assert join(cast.outsider, old).status == 410


def test_a_player_resigns_and_the_gm_is_told_gets_a_link_and_can_drop_his_orders(playing):
    gather(playing)
    twice(playing.player.get(f"{playing.url}seats/1/resign/").form())
    assert playing.page().status == 404
    desk = playing.gm.get(playing.url)
    assert ("player has resigned" in desk.text, playing.invitation(1) in desk.html) == (True, True)
    desk.form("/seats/", number=1).send("no_bot")
    replace(playing, orders="drop")
    assert playing.saved().content["orders"] == []


def test_a_co_gm_referees_under_his_own_name_appoints_nobody_and_loses_access_when_dismissed(playing):
    helper, link = Browser(), co_gm_link(playing)
    desk = helper.get(link).form().send(username="Watari", password=PASSWORD)
    assert "Watari is now a co-GM" in playing.log()
    assert join(playing.outsider, link).status == 410
    desk.form("/close/").send().form("/publish/1/").send()
    assert playing.game.acts.last().author.username == "Watari"
    assert helper.post(f"{playing.url}co-gms/", {CSRF: helper.token(), "action": "invite"}).status == 404
    twice(playing.gm.get(playing.url).form("co-gms/", name="Watari"), "dismiss")
    assert {helper.get(url).status for url in (playing.url, playing.overview, playing.desk())} == {404}
