"""A faction's turn sheet."""

import re
from datetime import UTC, datetime
from html import unescape

import pytest

from factions import notes, store
from factions.limits import MAX_SHEET_LEADS
from factions.models import Note
from factions.text.names import Leads, Names
from factions.text.writing import write_orders
from gm.models import User
from gm.turns.prose import save_prose
from tests.support.cast import CLAN
from tests.support.programs import Program

#: How each markup sets off the orders.
BLOCKS = {
    "text": "\n\n{}",
    "markdown": "```\n{}\n```",
    "bbcode": "[code]{}[/code]",
    "dm": "[code]{}[/code][/private]",
}


def sheet(cast, markup="text", seat=1, reader=None):
    address = f"{cast.api}turn-sheet/?markup={markup}&seat={seat}"
    (text,) = Program((reader or cast.gm).user)("GET", address)["parts"]
    return text


def test_before_the_start_it_has_what_a_founding_needs_and_then_what_was_read(cast):
    text = sheet(cast)
    assert "Mafia clan: 250 coins." in text
    assert "Bandit, 45 coins: force\xa04, robbery\xa02; recruits: gopokid 5+, bandit 6+" in text
    assert text.endswith("Mafia clan “Dockers”: gopokid × 1, supporter × 1")
    cast.send(2, CLAN)
    assert "Docks · Mafia clan\n• analyst × 1\n• bandit × 3" in sheet(cast, seat=2)


def test_it_has_the_factions_holdings_and_no_link(playing):
    playing.capture(prisoner := playing.codes("bandit", "Docks")[0])
    playing.capture(playing.codes("analyst")[0], "Docks")
    text, world = sheet(playing), playing.world
    assert all(f"{each.code} — {each.name}" in text for each in world.members("Apples"))
    assert f"Kira sect · {world.factions['Apples'].coins} coins" in text
    assert f"Notebook {playing.notebook.id} is with {playing.notebook.carrier}." in text
    assert f"Captives: {prisoner} (Docks)" in text
    assert f"Held captive:\n{playing.codes('analyst')[0]}" in text
    assert not re.search("http|/games/", text)


def test_the_deadline_names_the_zone_of_whoever_copies_it(playing):
    playing.game.turns.filter(number=1).update(deadline=datetime(2040, 1, 2, 18, tzinfo=UTC))
    User.objects.filter(pk=playing.gm.user.pk).update(time_zone="Europe/Moscow")
    assert "Orders are due by Mon, 2 January, 21:00 UTC+3." in sheet(playing)


def names(cast):
    return Names(store.view(cast.game, 1), Leads())


@pytest.mark.parametrize("markup", BLOCKS)
def test_it_ends_with_last_turns_orders_as_they_are_written(playing, markup):
    followers = playing.codes("follower")
    sent = playing.order(
        1,
        {"do": "gather", "by": followers[:2]},
        {"do": "find_name", "by": followers[2:], "target": "*A_b* <1>"},
    )
    playing.play()
    playing.capture(followers[1], "Docks")
    text = sheet(playing, markup)
    assert f"no longer free: {followers[1]}\n" in text
    assert text.endswith(
        BLOCKS[markup].format(write_orders(sent.content["orders"], "en", names(playing)).rstrip("\n"))
    )
    assert f"Not in these orders: {playing.codes('analyst')[0]}" in text


def test_orders_sent_for_this_turn_take_the_place_of_the_example_which_is_legal(playing):
    followers, analyst = playing.codes("follower"), playing.codes("analyst")
    example = {"do": "gather", "by": followers + analyst}
    assert sheet(playing).endswith("For example:\n\n" + write_orders([example], "en", names(playing)))
    playing.order(1, example)
    assert sheet(playing).endswith("as they were read\n\n" + write_orders([example], "en", names(playing)))


def test_it_has_the_gms_words_to_that_seat_alone(playing):
    playing.close()
    prose = {"all": "It rained.", "1": "You are watched.", "answer-1": "Granted.", "2": "A ship is in."}
    save_prose(playing.game, 1, prose, playing.gm.user)
    assert not any(words in sheet(playing) for words in prose.values())
    playing.publish()
    assert [words in sheet(playing) for words in prose.values()] == [True, True, True, False]


def test_a_gm_reads_none_of_the_players_own_writings(playing):
    seat = playing.seat(1)
    notes.write(seat, Note.Kind.LABEL, {playing.codes("analyst")[0]: "Brains"})
    notes.write(seat, Note.Kind.NOTE, {"Grey Owl": "Trust nobody"})
    notes.hear(seat, [("name", "Grey Owl", "Ida Fallon")], "A friend")
    own = sheet(playing, reader=playing.player)
    assert "(Brains)" in own and "Grey Owl — Name: Ida Fallon (hearsay)" in own
    assert not re.search("Brains|Trust|Grey Owl|Ida Fallon", sheet(playing))


def test_open_leads_leave_out_what_is_settled_or_refuted(playing):
    for victim in ("A Baker", "A Smith"):
        playing.tell("robbery", victim)
    playing.tell("culprit", "A Smith", "Grey Owl")
    playing.tell("name", "Grey Owl", "Ida Fallon", confirmed=False)
    playing.tell("faction", "Grey Owl", "Nobody", confirmed=False)
    playing.tell("faction", "Grey Owl", "Docks")
    playing.tell("suspect", "Dead Fox")
    playing.tell("murder", "Dead Fox")
    playing.tell("suspect", "No Such Cat")
    playing.order(1, {"do": "attack", "by": playing.codes("follower"), "target": "No Such Cat"})
    playing.play()
    assert [
        line
        for line in sheet(playing).split("■ Open leads", 1)[1].split("■ Your last")[0].splitlines()
        if "•" in line
    ] == [
        "• Grey Owl — Crime against A Smith; Faction: Docks; Name: Ida Fallon (unconfirmed)",
        "• A Baker — Robbery",
        "• Dead Fox — Murder",
    ]


def test_only_the_freshest_leads_are_listed_and_the_rest_are_counted(playing):
    for turn in range(MAX_SHEET_LEADS + 2):
        playing.tell("robbery", f"Victim {turn}", turn=turn)
    text = sheet(playing)
    assert ("Victim 2 " in text, "Victim 1 " in text, "not listed: 2" in text) == (True, False, True)


def test_a_sheet_after_a_correction_says_so_and_one_after_the_end_asks_for_nothing(playing):
    playing.play()
    assert "corrected" not in sheet(playing)
    playing.take_back()
    playing.publish()
    assert "replaces the one before" in sheet(playing)
    playing.end([2])
    playing.publish()
    assert "Victory: Docks" in (text := sheet(playing))
    assert not re.search("due|What to send", text)


def test_it_is_private_to_the_nickname_or_else_the_account_or_else_the_title(playing):
    def addressee(**fields):
        playing.game.seats.filter(number=2).update(**fields)
        return re.match(r"\[private=(.*?)\]", sheet(playing, "dm", 2))[1]

    assert addressee() == playing.rival.user.username
    assert addressee(user=None, nickname="Серый Волк") == "Серый Волк"
    assert addressee(nickname="") == "Docks"


def test_a_player_reaches_it_from_his_report_and_gets_what_the_api_gives(playing):
    address = f"{playing.url}seats/1/turn-sheet/"
    assert address in playing.player.get(f"{playing.url}seats/1/reports/0/").links
    page = playing.player.get(f"{address}?markup=bbcode")
    assert unescape(re.search("<textarea.*?>(.*)</textarea>", page.html, re.S)[1]) == sheet(playing, "bbcode")
    assert playing.player.get(f"{address}?markup=html").status == 404
    assert Program(playing.player.user).refused("GET", f"{playing.api}turn-sheet/?markup=html")[0] == 400


def test_past_the_deadline_only_a_seat_played_through_the_gm_is_still_asked_for_orders(playing):
    playing.game.seats.filter(number=2).update(user=None, nickname="Wolf")
    playing.pass_deadline()
    texts = [sheet(playing, seat=seat) for seat in (1, 2)]
    assert [("is closed" in text, "What to send" in text) for text in texts] == [(True, False), (False, True)]
