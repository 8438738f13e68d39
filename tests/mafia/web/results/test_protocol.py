"""The protocol of a finished game, and its best player."""

from datetime import timedelta

import pytest

from gm.archive import exporting, importing
from gm.games import lifecycle, live
from gm.models import User
from gm.turns import rulings, undoing
from gm.turns.locking import Conflict
from mafia.rules.roles import BAZPORS
from mafia.web.results import best
from mafia.wording.terms import OFFENCES
from tests.support.client import Browser, committing
from tests.support.mafia import finished
from tests.support.mafia.finished import Evening, in_order, rows
from tests.support.mafia.party import NAMES, Party, account

pytestmark = pytest.mark.django_db


def address(game):
    return f"/{game.kind_key}/{game.slug}/gm/protocol/"


def test_a_sport_protocol_has_the_whole_game_for_the_gm_and_then_for_players_and_the_public():
    party = finished.sport(points={"don_loss": -1.25})
    page = party.gm.get(address(party.game)).form_with("seat").send(seat=1)

    for row in (
        ["1 Owl", "citizen", "", "Night 1: shot by the mafia"],
        ["8 Heron", "mafia", "", "Day 1: voted out"],
        ["9 Viper", "mafia", "1", "Day 2: disqualified"],
        ["1 Owl", "3", "0.5", "1", "4.5"],
        ["7 Mole", "4", "", "", "4"],
        ["10 Bear", "0", "", "", "0"],
        ["8", "6", "1, 2, 3, 4, 5, 7"],
        ["3", "4", "8; not cast, and so counted here: 6, 9, 10"],
    ):
        assert row in rows(page)
    in_order(
        page.text,
        *("Sport Mafia By post", "The GM: gm", "The town wins. No mafia is left."),
        *("The best move of 1 Owl: 2 Fox, 9 Viper, 10 Bear. Blacks among them: 2.", "Best player: 1 Owl"),
        *("Day 1 Nominated, in order: 8 by 1; 3 by 2.", "Voted out: 8."),
        "Night 1 The shots kill 1. 9 aims at 1; 10 aims at 1.",
        "The don's check: 2 — not the sheriff. The sheriff's check: 9 — black.",
        *("Day 2", "A grave offence by 9: an insult or aggression.", "Seat 10 is disqualified. Seen"),
        *("The first day — The table votes as on any day", "The don loses — -1.25"),
    )
    sheet, for_players = page.texts("article"), f"{party.url}replay/protocol/"
    assert [party.player(2).get(url).status for url in (for_players, address(party.game))] == [404, 404]

    public = Browser().get(finished.public_link(party) + "protocol/")

    assert party.player(2).get(for_players).texts("article") == sheet
    assert party.player(2).get(address(party.game)).status == 404
    assert public.texts("article") == [sheet[0].replace(" The GM: gm", "")]


def test_a_bazpors_protocol_has_all_of_b11_with_the_time_of_each_action(time_machine):
    time_machine.move_to("2031-03-07 20:00Z", tick=False)
    party = finished.bazpors(pause=lambda: time_machine.shift(timedelta(minutes=1)))
    party.referee.time_zone = "Asia/Tehran"
    party.referee.save()
    User.objects.filter(username="owl").update(username="night-bird")

    page = party.gm.get(address(party.game))

    for row in (
        ["1 Owl night-bird", "godfather", "Day 2: disqualified"],
        ["3 Lynx", "shayad", "Night 1: given up in a trade"],
        ["9 Viper", "citizen Night 1: turned mafia", "Day 2: disqualified"],
        ["4", "2", "1, 2"],
        ["Abstained", "8", "3, 4, 5, 6, 7, 8, 9, 10"],
        ["2", "2", "4, 5"],
        ["Abstained", "4", "6, 7, 8, 10"],
    ):
        assert row in rows(page)
    in_order(
        page.text,
        *("7 March 2031", "Day 1 23:30 Accusations.", "Night 1 23:34 7 · The mohaghegh's link: 10."),
        "23:30 1 · Trade: 3 is given up for 9. The target turns. Uses left: 0.",
        "23:31 4 · The detective's check: 2. He reads as mafia.",
        "23:32 5 · The doctor's save: 5. Uses left: 1.",
        *("23:35 9 has been turned", "23:35 3 (shayad) is out", "The bazpors, 6, says to go on."),
        *("Special vote", "2 (nato) is out: voted out by the special vote.", "Time zone: Asia/Tehran."),
    )
    assert "seat" not in [name for form in page.forms for name in form.values]
    public = Browser().get(finished.public_link(party) + "protocol/")
    assert "night-bird" not in public.html
    assert "Time zone: UTC." in public.text
    assert "۱۴۰۹/۱۲/۱۶" in Browser().get(public.url, accept_language="fa").text


def test_an_action_keeps_the_time_of_its_last_change_through_other_changes_and_a_ruling(time_machine):
    time_machine.move_to("2031-03-07 20:00Z", tick=False)
    party = Party(BAZPORS).deal().until("night")
    for seat, content in (
        (4, {"detective": 1}),
        (5, {"doctor": 4}),
        (4, {"detective": 2}),
        (5, {"doctor": 4}),
    ):
        time_machine.shift(timedelta(minutes=1))
        party.send(seat, **content)
    party.rule("disqualify", 10)
    party.play()
    with committing():
        rulings.end(party.game, party.turn.number, [], "Late", party.referee)

    in_order(party.gm.get(address(party.game)).text, "20:04 10 is disqualified", "20:03 4 · ", "20:02 5 · ")


def test_the_best_player_can_be_changed_and_cleared_even_after_finalising_and_comes_back_from_a_file():
    evening = Evening().rule("disqualify", seat=6).town_wins()
    game, gm = evening.game, Browser(evening.referee)
    form = gm.get(address(game)).form_with("seat")
    assert form.options["seat"] == list("012345")

    for seat in (7, 6, 11, "x"):
        assert "neither the sheriff nor disqualified" in form.force(seat=seat).text
    with pytest.raises(Conflict, match="neither the sheriff"):
        best.name(game, 7, evening.referee)
    for seat in (0, 2, 2):
        page = form.send(seat=seat)
    lifecycle.finalise(game, evening.referee)
    assert "Best player: 2 Fox" in gm.get(address(game)).text
    assert "Best player: " not in page.form_with("seat").send(seat=0).text
    assert form.send(seat=3).form_with("seat")["seat"] == "3"

    named = game.acts.filter(code__endswith="best_player", public=True)
    assert [act.data.get("seat") for act in named] == [2, None, 3]
    copy = importing.create(
        importing.check_file(exporting.whole(evening.game).text().encode()), account("other")
    )
    assert best.named(copy) == 3


def test_an_old_page_does_not_undo_a_newer_best_player_until_its_gm_is_told():
    evening = Evening().town_wins()
    old = Browser(evening.referee).get(address(evening.game)).form_with("seat")
    old.send(seat=2)
    for seat in (0, 3):
        told = old.send(seat=seat)
        assert ("Something newer" in told.text, best.named(evening.game)) == (True, 2)
    assert "Best player: 3 Lynx" in told.form_with("seat").send().text


def test_a_best_player_who_is_disqualified_after_a_step_back_counts_no_more():
    evening = Evening().town_wins()
    best.name(evening.game, 1, evening.referee)
    evening.step_back()
    evening.rule("disqualify", seat=1).rule("disqualify", seat=10)
    assert (evening.game.over, best.named(evening.game)) == (True, None)


def test_a_best_player_outlasts_an_ending_that_is_taken_back():
    evening, party = Evening().town_wins(), Party().deal()
    for seat in (8, 9, 10):
        party.rule("disqualify", seat)
    form = party.gm.get(address(evening.game)).form_with("seat")
    form.send(seat=1)
    best.name(party.game, 1, party.referee)

    evening.step_back()
    undoing.take_back(party.game, 3, party.turn.published_at.isoformat(), party.referee)

    assert party.gm.post(form.action, form.filled(seat=2), follow=False).status == 302
    with pytest.raises(Conflict, match="once a game of sport Mafia is over"):
        best.name(party.game, 2, party.referee)
    evening.rule("disqualify", seat=10)
    party.publish()
    assert [(game.over, best.named(game)) for game in (evening.game, party.game)] == [(True, 1)] * 2


def test_a_draw_at_a_live_table_keeps_names_as_text_and_only_its_gm_opens_it_under_its_own_kind():
    evening = Evening(["<b>Owl</b>", *NAMES[1:10]], title="<i>Final</i>", club_names=True).draw()
    gm, url = Browser(evening.referee), address(evening.game)

    page = gm.get(url)

    in_order(
        page.text, "Protocol: <i>Final</i>", "At a live table", "It is a draw. The GM has ended the game."
    )
    assert ["1 <b>Owl</b>", "miner", "", ""] in rows(page)
    assert ["10 Bear", "0", "", "", "0"] in rows(page)
    assert gm.get(url.replace("sport-mafia", "bazpors")).status == 404
    assert Browser(account("other")).get(url).status == 404


def test_a_foul_is_told_once_with_the_gms_own_reason_if_he_gave_one():
    evening = Evening()
    for seat, reason in ((2, "At the table"), (3, "Winked"), (4, str(OFFENCES["other"]))):
        foul = {"do": "foul", "seat": seat, "offence": "other"}
        live.rule(evening.game, live.mark(evening.game), foul, reason, evening.referee)

    (sheet,) = Browser(evening.referee).get(address(evening.draw().game)).texts("article")

    in_order(sheet, "Foul 1 for 2", "Foul 1 for 3", "Winked", "Settings")
    assert sheet.count(str(OFFENCES["other"])) == 3
    assert [each for each in ("Rulings", "A foul to seat", "At the table") if each in sheet] == []


def test_the_points_and_the_best_players_hint_use_the_clubs_names():
    evening = Evening(club_names=True).draw()
    text = Browser(evening.referee).get(address(evening.game)).text
    assert "Philosophy lecturer: a loss" in text and "Neither the class monitor" in text
