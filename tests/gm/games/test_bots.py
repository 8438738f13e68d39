"""Bots in the seats of a game that has a GM."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from factions import KEY
from gm.archive import exporting, importing
from gm.games import leaving, seating
from gm.registry import KINDS
from gm.turns import bot_moves, closing
from tests.support.cast import SECT, account, run_sweep, twice
from tests.support.client import Browser, committing


def give_bot(monkeypatch, bot):
    kind = KINDS[KEY]
    monkeypatch.setitem(KINDS, KEY, replace(kind, tools=replace(kind.tools, bot=bot)))


def seat_form(cast, number):
    return cast.gm.get(cast.url).form("/seats/", number=number)


def resign(cast, person, seat):
    return person.get(f"{cast.url}seats/{seat}/resign/").form().send()


@pytest.fixture
def with_bot(cast):
    """Turn 1 is open, and a bot has seat 3."""
    cast.found()
    cast.gm.get(cast.url).form("/start/").send("1")
    cast.publish()
    return cast


def test_a_bot_fills_an_empty_seat_with_the_kind_that_is_missing_and_adds_no_salt(with_bot):
    assert with_bot.world.factions[with_bot.seat(3).title].kind == "police"
    saved = with_bot.saved(3)
    assert (saved.source, saved.ready, saved.author, bool(saved.content["orders"])) == (
        "bot",
        True,
        None,
        True,
    )
    with_bot.close()
    assert [turn.salts.keys() for turn in with_bot.game.turns.all()] == [{"1", "2"}, set()]
    assert "police squad · bot" in with_bot.page().text.lower()


def test_the_gm_gives_one_seat_to_a_bot_and_may_found_its_faction_himself(cast):
    cast.found()
    assert "It sets up when the game starts" in twice(seat_form(cast, 3), "bot").text
    assert "A bot, which sets up" in cast.page().text
    cast.send(3, SECT | {"name": "Pears"}, ready=True)
    cast.gm.get(cast.url).form("/start/").send()
    cast.publish()
    assert (cast.seat(3).title, cast.saved(3).source) == ("Pears", "bot")


def test_a_start_that_is_refused_seats_no_bot(cast):
    cast.send(1, SECT, ready=True)
    assert "Not set up yet: rival" in cast.gm.get(cast.url).form("/start/").send("1").text
    assert (cast.seat(3).bot, cast.saved(3)) == (False, None)


def test_a_turn_waits_for_the_players_alone(with_bot):
    with_bot.order(1, ready=True)
    assert with_bot.turn.status == "open"
    with_bot.order(2, ready=True)
    assert with_bot.turn.status == "review"


def test_a_bot_stands_in_for_one_who_resigns_and_his_saved_orders_still_run(playing):
    gather = {"do": "gather", "by": playing.codes("analyst", "Docks")}
    playing.order(2, gather)
    playing.order(1, ready=True)
    resign(playing, playing.rival, 2)
    assert "rival has resigned from Docks. A bot stands in." in playing.log()
    assert (playing.turn.status, playing.saved(2).source) == ("review", "player")
    playing.publish()
    assert (playing.saved(2).source, playing.turn.status) == ("bot", "open")


def test_bots_alone_wait_for_the_gm_even_in_a_game_that_publishes_itself(playing):
    playing.change(auto_publish=True)
    resign(playing, playing.rival, 2)
    resign(playing, playing.player, 1)
    assert (playing.turn.number, playing.turn.status) == (1, "open")
    playing.close()
    assert (playing.turn.number, playing.turn.status) == (2, "open")


def test_orders_that_the_gm_drops_are_replaced_by_the_bots(playing):
    playing.order(2, {"do": "gather", "by": playing.codes("analyst", "Docks")})
    resign(playing, playing.rival, 2)
    with committing():
        leaving.replace(playing.seat(2), "", True, playing.gm.user)
    assert playing.saved(2).source == "bot"


def test_a_newcomer_takes_the_bots_place_and_the_turn_waits_for_him(with_bot):
    orders = with_bot.saved(3).content
    seating.join(with_bot.seat(3), newcomer := account("newcomer"))
    assert "A bot gave these orders." in Browser(newcomer).get(with_bot.desk(3)).text
    with_bot.order(1, ready=True)
    with_bot.order(2, ready=True)
    assert (with_bot.turn.status, with_bot.saved(3).content) == ("open", orders)
    with_bot.play()
    assert (with_bot.seat(3).bot, with_bot.saved(3)) == (False, None)


def test_the_gm_removes_a_bot_and_seats_it_again_in_public(with_bot):
    twice(seat_form(with_bot, 3), "no_bot")
    assert with_bot.turn.awaited() == {1, 2, 3}
    twice(seat_form(with_bot, 3), "bot")
    assert with_bot.turn.awaited() == {1, 2}
    assert all(text in with_bot.log() for text in ("The bot no longer plays", "A bot now plays"))


def test_no_bot_can_be_put_in_a_players_seat(with_bot):
    assert "no longer free" in seat_form(with_bot, 3).force(number=1, action="bot").text
    assert not with_bot.seat(1).bot


def test_an_npc_sect_is_played_by_a_bot_unless_the_gm_gives_its_orders(playing):
    playing.discard_notebook()
    playing.play()
    assert playing.saved(3).content["orders"]
    assert "A bot gave these orders." in playing.gm.get(f"{playing.desk(3)}orders/").text
    playing.order(3)
    playing.play()
    playing.take_back()
    told = playing.turn.draft().reports["3"]
    assert not [event for event in told if event["code"] == "order"]


def test_after_a_correction_a_bot_thinks_again_and_a_reopened_turn_keeps_its_orders(with_bot):
    with_bot.play()
    before = with_bot.saved(3)
    with_bot.take_back()
    with_bot.rule("characters", faction=with_bot.seat(3).title, number=3, **{"class": "analyst"})
    with_bot.publish()
    after = with_bot.saved(3)
    assert (after.source, after.ready) == ("bot", True)
    assert after.content != before.content
    with_bot.close()
    with_bot.reopen()
    assert with_bot.saved(3) == after


def test_a_bot_that_fails_costs_its_seat_a_turn_and_nothing_more(with_bot, monkeypatch, caplog):
    give_bot(monkeypatch, lambda *_told: 1 / 0)
    with_bot.play()
    assert (with_bot.turn.number, with_bot.saved(3), "The bot in seat 3" in caplog.text) == (2, None, True)
    with_bot.order(1, ready=True)
    with_bot.order(2, ready=True)
    assert with_bot.turn.status == "review"


def test_a_bot_is_told_only_its_seats_view_and_reports(with_bot, monkeypatch):
    told, real = [], KINDS[KEY].tools.bot
    give_bot(monkeypatch, lambda *all: told.append(all) or real(*all))
    with_bot.play()
    ((seat, view, reports, others, _dice),) = told
    assert (seat, view, others) == (3, KINDS[KEY].rules.view(with_bot.world, 3), [])
    assert reports == {report.turn.number: report.events for report in with_bot.seat(3).reports.all()}


def test_a_bot_keeps_its_seat_in_an_export(with_bot):
    copy = importing.create(
        importing.check_file(exporting.whole(with_bot.game).text().encode()), with_bot.gm.user
    )
    assert [seat.bot for seat in copy.seats.all()] == [False, False, True]


def test_a_bot_that_stood_in_during_the_review_acts_only_if_the_turn_is_reopened(playing):
    playing.order(1)
    playing.close()
    resign(playing, playing.rival, 2)
    resign(playing, playing.player, 1)
    with committing():
        leaving.replace(playing.seat(1), "", True, playing.gm.user)
    assert (playing.saved(1).source, playing.saved(2)) == ("bot", None)
    playing.reopen()
    assert playing.saved(2).source == "bot"


def test_an_order_of_a_bots_that_the_rules_refuse_is_left_out_alone(with_bot, monkeypatch):
    real = KINDS[KEY].tools.bot

    def careless(*told):
        plan = real(*told)
        return plan | {"orders": [{"do": "gather", "by": ["Nobody"]}, *plan["orders"]]}

    give_bot(monkeypatch, careless)
    with_bot.play()
    groups = [order["by"] for order in with_bot.saved(3).content["orders"]]
    assert groups
    assert ["Nobody"] not in groups


def test_the_gms_hand_in_a_bots_or_an_npcs_orders_is_logged_and_hidden_from_the_players(with_bot):
    with_bot.discard_notebook()
    with_bot.play()

    def seen():
        return with_bot.page().stable, with_bot.player.get(f"{with_bot.api}view/").html

    before = seen()
    for seat in (3, 4):
        assert with_bot.order(seat).source == "gm"
        assert f"Orders were entered for {with_bot.seat(seat).title}." in with_bot.log(with_bot.gm)
    assert seen() == before


def test_bots_think_once_the_turn_is_published_and_outside_its_transaction(with_bot, monkeypatch):
    depths, real = [], KINDS[KEY].tools.bot
    give_bot(monkeypatch, lambda *told: depths.append(len(connection.savepoint_ids)) or real(*told))
    with_bot.play()
    assert (depths, with_bot.saved(3).source) == ([len(connection.savepoint_ids)], "bot")


@pytest.mark.parametrize("then", ["the sweep", "closing"])
def test_bots_still_move_if_the_process_dies_just_after_publishing(with_bot, monkeypatch, then):
    with monkeypatch.context() as dying:
        dying.setattr(bot_moves, "play", lambda opened: None)
        with_bot.play()
    assert with_bot.saved(3) is None
    with_bot.game.turns.update(opened_at=timezone.now() - timedelta(minutes=1))
    run_sweep() if then == "the sweep" else with_bot.close()
    assert (with_bot.saved(3).source, with_bot.turn.bots_due) == ("bot", False)


def test_bots_that_had_yet_to_move_at_an_export_move_in_the_copy(with_bot, monkeypatch):
    monkeypatch.setattr(bot_moves, "play", lambda opened: None)
    with_bot.play()
    copy = importing.create(importing.check_file(exporting.whole_file(with_bot.game)), with_bot.gm.user)
    closing.close_now(copy, 2, with_bot.gm.user)
    assert copy.turns.get(number=2).latest_submissions()[3].source == "bot"
