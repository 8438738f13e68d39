"""Making a game, its seats, its settings and its start."""

import json

import pytest
from django.utils import timezone

from factions.web.gm.settings import default_settings
from gm.contract.limits import MAX_SEATS
from gm.models import Game, Invitation
from tests.support.cast import CLAN, SECT, everything
from tests.support.programs import Program, faults


def seat_form(cast, number):
    return cast.gm.get(cast.url).form("seats/", number=number)


def change(cast, **typed):
    return cast.gm.get(f"{cast.url}settings/").form().send(**typed)


def test_a_new_game_has_a_link_for_each_seat_its_own_class_table_and_a_public_commitment(cast):
    page = cast.gm.get("/new/death-note/").form().send(title="Snow", seats=4, language="ru")
    game = Game.objects.get(title="Snow")
    links = {seat.invitation.link for seat in game.seats.all()}
    assert (len(links), game.language, game.settings) == (4, "ru", default_settings())
    assert all(text in page.html for text in (*links, game.commitment))


def test_a_new_link_ends_the_old_one(cast):
    old = cast.invitation()
    seat_form(cast, 3).send("renew")
    assert [cast.anonymous.get(link).status for link in (old, cast.invitation())] == [410, 200]


def test_an_expired_link_is_not_offered_and_can_be_renewed(cast):
    Invitation.objects.update(expires_at=timezone.now())
    assert "/join/" not in cast.gm.get(cast.url).html
    assert "/join/" in seat_form(cast, 3).send("renew").html


def test_a_dropped_player_loses_his_seat_his_founding_and_his_link(cast):
    cast.found()
    link, stale = cast.invitation(1), cast.player.get(f"{cast.desk()}found/").form()
    seat_form(cast, 1).send("drop")
    assert (stale.send().status, cast.player.get(link).status) == (404, 410)
    assert list(cast.turn.latest_submissions()) == [2]


def test_dropping_an_empty_seat_spares_one_who_has_just_taken_it(cast):
    stale = seat_form(cast, 3)
    cast.outsider.get(cast.invitation()).form().send()
    assert stale.send("drop").alerts
    assert cast.seat(3).user == cast.outsider.user


def test_a_full_game_gets_no_more_seats(cast):
    page = cast.gm.get("/new/death-note/").form().send(title="Crowd", seats=MAX_SEATS)
    assert page.form("seats/", number=MAX_SEATS + 1).send("add").alerts
    assert Game.objects.get(title="Crowd").seats.count() == MAX_SEATS


def test_seats_are_fixed_once_the_game_has_started(cast):
    forms = {"drop": seat_form(cast, 1), "renew": seat_form(cast, 3), "add": seat_form(cast, 4)}
    cast.begin()
    before = everything()
    assert all(form.send(button).alerts for button, form in forms.items())
    assert everything() == before


POLICE = {"name": "Ninth", "kind": "police"}


@pytest.mark.parametrize(
    ("first", "second", "drop"),
    [(SECT, None, False), (SECT, None, True), (POLICE, POLICE | {"name": "Tenth"}, False)],
    ids=["a player is not set up", "one faction", "police alone"],
)
def test_a_refused_start_says_why_and_drops_no_seat(cast, first, second, drop):
    cast.send(1, first)
    if second:
        cast.send(2, second)
    if drop:
        seat_form(cast, 2).send("drop")
    before = everything()
    assert cast.gm.get(cast.url).form("start/").send().alerts
    assert everything() == before


def test_a_game_waits_for_its_gm_to_start_it_and_then_drops_the_empty_seats(cast):
    cast.found()
    assert cast.turn.status == "open"
    cast.gm.get(cast.url).form("start/").send().form("/publish/1/").send()
    assert [(seat.title, seat.npc) for seat in cast.game.seats.all()] == [("Apples", False), ("Docks", False)]
    assert (cast.game.status, cast.turn.number) == ("running", 1)


def test_a_gap_in_the_seats_does_not_give_an_npc_sect_a_players_seat(cast):
    cast.outsider.get(cast.invitation()).form().send()
    seat_form(cast, 2).send("drop")
    cast.send(1, SECT)
    cast.send(3, CLAN)
    cast.gm.get(cast.url).form("start/").send().form("/publish/1/").send()
    cast.discard_notebook()
    cast.play()
    assert [(seat.number, seat.npc) for seat in cast.game.seats.all()] == [(1, False), (3, False), (4, True)]


def test_the_class_table_can_be_changed_until_the_first_roster_is_bought(cast):
    change(cast, **{"rules-bandit_price": 50})
    old = cast.gm.get(f"{cast.url}settings/").form()
    cast.send(2, CLAN)
    assert old.send(**{"rules-bandit_price": 90}).alerts
    assert not change(cast, **{"rules-informers": False}).alerts
    cast.begin()
    assert (cast.world.factions["Docks"].coins, cast.world.settings.informers) == (250 - 3 * 50 - 70, False)


def test_a_closed_turns_rules_are_frozen_but_the_game_can_still_be_renamed(playing):
    playing.close()
    page = change(playing, title="Hail", **{"rules-turn_limit": 1})
    assert (page.alerts, page.form()["rules-turn_limit"]) == (1, "1")
    assert (playing.game.title, playing.game.settings["turn_limit"]) == ("Rain", None)
    change(playing, title="Hail")
    assert playing.game.title == "Hail"


def test_a_turn_limit_that_has_passed_is_refused_on_the_page_and_in_the_api(playing):
    playing.play()
    page = change(playing, **{"rules-turn_limit": 1})
    assert (page.form()["rules-turn_limit"], "turn 2" in page.text) == ("1", True)
    body = json.dumps({"settings": {"turn_limit": 1}}).encode()
    reply = Program(playing.gm.user).send("PATCH", playing.api, body)
    assert faults(reply) == (400, [("limit_passed", "settings.turn_limit")])
    assert playing.game.settings["turn_limit"] is None
    change(playing, **{"rules-turn_limit": 2})
    assert playing.game.settings["turn_limit"] == 2
