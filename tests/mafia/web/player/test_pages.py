"""A seat's pages, from the lobby to the end."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from gm.models import Notice, Turn
from gm.turns import closing
from gm.wording.notices import address_of, word_notice
from mafia import demo, store
from mafia.rules.roles import BAZPORS, SPORT
from mafia.web.results import best
from tests.support.mafia.by_post import BLACKS, DON, SHERIFF, at_the_vote, has_move, move, part
from tests.support.mafia.party import Party, account

pytestmark = pytest.mark.django_db


def offered(page):
    return {name: " ".join(each or "-" for each in its) for name, its in move(page).options.items()}


def card(page):
    return part(page, 'id="card"', "</details>")


def face_up(page):
    return 'id="card" open' in page.html


def seats(page):
    return part(page, 'id="seats"', "</section>")


def test_a_player_takes_his_seat_under_a_name_that_nobody_else_has():
    party = Party(BAZPORS, reveal="team")
    lobby = party.page(1)
    assert party.game.commitment in lobby.text
    assert "What the table learns of a leaverHis team" in lobby.text
    assert "Waiting for the GM" in move(lobby).send(name="<Owl>").text
    assert party.turn.submission_of(party.seat(1)).salt.startswith("owlSalt")
    refused = move(party.page(2)).send(name="<OWL>")
    assert (refused.faults, move(refused)["name"]) == ({"name"}, "<OWL>")
    assert "1 <Owl>" in refused.text
    party.deal()
    assert "not saved" in move(refused).send(name="Late").text
    assert party.state.players[2].name == "Fox"


def test_the_card_is_folded_away_after_the_introduction_and_nothing_else_shows_the_role():
    party = Party().deal()
    page = party.page(DON)
    assert face_up(page)
    assert "Don You win with the mafia" in card(page)
    assert "8 Heron mafia 9 Viper mafia" in card(page)
    assert "allies" not in card(party.page(SHERIFF))
    party.until("night").play({DON: {"don": SHERIFF}})
    page = party.page(DON)
    assert not face_up(page)
    assert "Night 1 The don's check: 7 Mole — the sheriff." in card(page)
    assert "mafia" not in seats(page)


def test_a_speech_is_heard_at_once_is_final_and_stays_with_its_day():
    party = Party().deal().until("speeches")
    first, second = move(party.page(1)), move(party.page(2))
    for _twice in range(2):
        posted = first.send(speech="It is <b>five</b>", nominate=5)
        assert (posted.alerts, has_move(posted)) == (0, False)
    assert "1 Owl It is <b>five</b> 1 Owl nominates 5 Crow." in party.page(3).text
    assert "Or six" in first.send(speech="Or six").texts("textarea")

    beaten = second.send(speech="Five, surely", nominate=5)
    assert (beaten.faults, move(beaten)["speech"]) == ({"nominate"}, "Five, surely")
    assert offered(beaten) == {"nominate": "1 2 3 4 6 7 8 9 10 -"}
    assert move(beaten).send("1").faults == {"speech"}
    assert move(beaten).send(speech="").faults == {"speech"}
    assert "2 Fox passes." in move(beaten).send("1", speech="").text

    party.until("night").until("speeches")
    assert "five" not in party.page(3).text
    assert "It is <b>five</b>" in party.page(3, "days/1/").text
    assert party.page(3, "days/3/").status == 404


def test_a_page_that_was_opened_before_a_ruling_still_votes_once_and_never_over_a_newer_vote():
    party = at_the_vote()
    party.send(1, vote=4)
    form = move(party.page(1))
    for seat in (7, 8):
        party.rule("foul", seat, offence="gestures")
    assert [form.send(vote=5).alerts for _time in range(2)] == [0, 0]
    assert "Something newer" in form.send(vote=6).text
    saved = party.turn.submission_of(party.seat(1))
    assert (saved.content, saved.revision, saved.ready) == ({"vote": 5}, 2, True)


def test_a_speech_that_comes_too_late_is_kept_on_the_page():
    party = Party().deal().until("speeches")
    form = move(party.page(1))
    party.rule("foul", 4, offence="gestures")
    party.send(2, speech="", nominate=4)
    interrupted = form.force(speech="A long one", nominate=4)
    assert "already nominated" in interrupted.text
    assert move(interrupted)["speech"] == "A long one"

    party.game.turns.filter(status="open").update(deadline=timezone.now() - timedelta(seconds=1))
    overdue = move(interrupted).send()
    party.play()
    for late in (overdue, move(interrupted).send()):
        assert "That phase has closed" in late.text
        assert late.texts("textarea") == ["A long one"]
    assert not party.seat(1).submissions.filter(turn__number__gt=0).exists()


def test_a_vote_is_hidden_can_be_changed_and_does_not_reach_the_next_vote():
    party = Party().deal().until("speeches")
    party.play({1: {"speech": "", "nominate": 5}, 2: {"speech": "", "nominate": 3}})
    page, idle = party.page(1), move(party.page(2))
    assert offered(page) == {"vote": "5 3 -"}
    assert "not cast goes to the last nominee, 3 Lynx" in page.text
    saved = move(move(page).send(vote=3)).send(vote=5)
    assert "Vote: 5 Crow" in saved.text
    rival = party.page(2)
    assert "1 Owl ✓ready 2 Fox 3 Lynx nominated" in seats(rival)
    assert "Vote: " not in rival.text
    party.play({seat: {"vote": 5} for seat in (6, 7, 8, 9)})
    assert "5 Crow 5 1 Owl, 6 Wolf, 7 Mole, 8 Heron, 9 Viper" in party.page(2).text

    party.until("revote")
    late = idle.send(vote=5)
    assert (late.alerts, move(late).values["vote"]) == (1, [])
    party.play({seat: {"vote": 5} for seat in range(1, 6)})
    move(party.page(1)).send(remove_all="no")
    assert party.turn.submission_of(party.seat(1)).content == {"remove_all": False}


def test_a_vote_is_never_picked_for_him_and_can_be_withdrawn():
    party = at_the_vote()
    assert move(party.page(1)).values["vote"] == []
    withdrawn = move(move(party.page(1)).send(vote=4)).send(vote="")
    assert (move(withdrawn)["vote"], party.turn.submission_of(party.seat(1)).content) == ("", {})


@pytest.mark.parametrize("variant", [SPORT, BAZPORS])
def test_every_question_with_one_answer_has_one_that_takes_it_back(variant):
    party, asked = Party(variant, 10 if variant == SPORT else 12).deal(), set()

    def look(*seats):
        for seat in seats:
            page = party.page(seat)
            for name in set(re.findall(r'type="radio" name="(\w+)"', page.html)) - {"mafia"}:
                assert "" in move(page).options[name], name
                asked.add(name)

    if variant == SPORT:
        party.until("speeches")
        look(1)
        party.play({1: {"speech": "", "nominate": 4}, 2: {"speech": "", "nominate": 5}})
        for step in ("vote", "revote"):
            party.until(step)
            look(1)
            party.play({seat: {"vote": 4} for seat in range(1, 6)})
        look(1)
    party.until("night")
    look(*party.state.living)
    if variant == BAZPORS:
        party.play({6: {"suspects": [8, 9]}})
        party.until("choice")
        look(6)
    assert asked >= (
        {"nominate", "vote", "remove_all", "don"} if variant == SPORT else {"proceed", "guess_role"}
    )


def test_a_useless_choice_that_is_saved_is_shown_and_outlasts_another_confirm():
    party = Party().deal().until("night")
    party.send(DON, don=8)
    move(party.page(DON)).send(shot=1)
    assert party.turn.submission_of(party.seat(DON)).content == {"shot": 1, "don": 8}


def test_the_mafia_have_no_guess_left_once_nato_is_out():
    party = Party(BAZPORS).deal()
    party.rule("disqualify", 2)
    assert "Nato's guess 0 Trade 1" in card(party.page(1))


def test_a_cancelled_vote_is_on_nobody():
    party = Party(removal_cancels_vote=True).deal().until("speeches")
    party.send(1, speech="", nominate=4)
    party.rule("disqualify", 6)
    assert ("vote is cancelled" in (shown := seats(party.page(2))), "vote is on" in shown) == (True, False)


def test_the_last_confirmation_sent_twice_is_not_taken_for_a_late_one():
    party = Party().deal().until("night")
    for seat in range(1, DON):
        party.send(seat)
    form = move(party.page(DON))
    assert [form.send(shot=1, don=2).alerts for _twice in range(2)] == [0, 0]
    assert party.state.day == 2


def test_a_night_offers_only_what_can_do_good_and_shows_no_ready_marks():
    party = Party().deal().until("night")
    party.send(2)
    assert offered(party.page(DON)) == {"shot": "1 2 3 4 5 6 7 8 9 10 -", "don": "1 2 3 4 5 6 7 -"}
    assert offered(party.page(SHERIFF)) == {"sheriff": "1 2 3 4 5 6 8 9 10 -"}
    citizen = party.page(1)
    assert (offered(citizen), "ready" in seats(citizen)) == ({}, False)
    assert "Confirmed." in move(citizen).send().text

    party.play({seat: {"shot": 1} for seat in BLACKS})
    assert not has_move(party.page(2))
    refused = move(party.page(1)).send(speech="Them", best_move=[8, 9])
    assert (refused.faults, move(refused).values["best_move"]) == ({"best_move"}, ["8", "9"])
    after = move(refused).send(best_move=[8, 9, 2])
    assert "The best move of 1 Owl: 2 Fox, 8 Heron, 9 Viper." in after.text
    assert not has_move(after)


def test_a_muted_seat_can_only_nominate():
    party = Party(speeches="in_turn").deal().until("speeches")
    for offence in ("gestures", "honestly", "foreign"):
        party.rule("foul", 2, offence=offence)
    waiting = party.page(2)
    assert ("2 Fox fouls: 3" in seats(waiting), has_move(waiting)) == (True, False)
    party.play()
    page = party.page(2)
    assert "textarea" not in page.tags
    assert "2 Fox nominates 4 Hare. 2 Fox misses this speech" in move(page).send("1", nominate=4).text


def test_the_mafia_take_one_action_and_whom_they_turn_is_shown_his_new_card():
    party = Party(BAZPORS).deal().until("night")
    page = party.page(1)
    assert offered(page)["guess_role"] == "detective doctor bazpors mohaghegh rooyintan -"
    assert offered(page)["trade_target"] == "4 5 6 7 8 9 10 -"
    assert "1 Owl chooses the mafia's action" in party.page(2).text
    assert move(page).send(mafia="trade", trade_give=2).faults == {"trade_target"}
    saved = move(move(page).send(mafia="trade", shot=4, trade_give=2, trade_target=9))
    assert party.turn.submission_of(party.seat(1)).content == {"trade": {"give": 2, "target": 9}}
    assert (saved["mafia"], saved["trade_target"]) == ("trade", "9")

    party.play()
    assert "Nato's guess 0 Trade 0" in card(party.page(1))
    turned = party.page(9)
    assert face_up(turned)
    assert "Mafia You win with the mafia" in card(turned)
    assert "allies" not in card(turned)
    assert not face_up(move(turned).send(speech="Still town"))


def test_only_its_members_are_led_to_the_mafias_room():
    party = Party(BAZPORS).deal()
    room = f"{party.url}seats/{{}}/talk/mafia/#unread".format
    party.player(1).get(room(1)).form_with("text").send(text="Hello")
    assert "The mafia's room11 unread message" in card(party.page(2))
    party.rule("disqualify", 3)
    assert [seat for seat in (2, 3, 4) if room(seat) in party.page(seat).links] == [2]


def test_the_end_shows_every_role_and_the_points():
    party = Party().deal()
    for seat in BLACKS:
        party.rule("disqualify", seat)
    best.name(party.game, 2, party.referee)
    page = party.page(1)
    assert "The town wins" in page.text
    rows = page.texts("tr")
    assert rows[1:3] == ["1 Owl citizen 3", "2 Fox citizen Best player 4"]
    assert (rows[SHERIFF], rows[DON]) == ("7 Mole sheriff 4", "10 Bear don disqualified 0")


def test_a_page_waits_for_a_phase_that_is_about_to_publish_itself():
    party = Party().deal()
    assert "Refresh" not in party.page(1).response
    closing.close_now(party.game, 1, party.referee)
    assert party.page(1).response["Refresh"] == f"2; url={party.desk(1)}"


def test_a_notice_names_the_phase_and_leads_to_the_table():
    party = Party().deal().until("night")
    notice = Notice.objects.current().get(seat=party.seat(1))
    assert word_notice(notice) == "The game has moved on. Now: Night 1."
    assert address_of(notice) == party.url
    said = []
    for seat in (8, 9, 10):
        party.rule("disqualify", seat)
        said.append(word_notice(Notice.objects.current().get(seat=party.seat(1), cause="published")))
    assert said == [*["The GM has made a ruling, so check your move. Now: Night 1."] * 2, "The game is over."]


@pytest.mark.parametrize(
    ("variant", "language", "step"), [(SPORT, "ru", "speeches"), (BAZPORS, "fa", "choice")]
)
def test_the_demo_waits_for_its_first_seat_alone(variant, language, step):
    game = demo.make(variant, account("gm"), language)
    state = store.load(game)
    assert (state.day, state.step, Turn.current(game).absentees()) == (2, step, {1})
    assert not state.players[1].name.isascii()


def test_a_player_is_asked_for_no_second_name_unless_his_own_is_taken():
    party = Party()
    move(party.page(2)).send(name="Lynx")
    lobby, refused = party.page(1), move(party.page(3)).send()
    assert "Your name at the table: owl" in lobby.text
    unfolded = [bool(re.search(r"open>\s*<summary>Play under", each.html)) for each in (lobby, refused)]
    assert (unfolded, refused.faults) == ([False, True], {"name"})
    assert "Waiting for the GM" in move(lobby).send().text


def test_whoever_has_spoken_keeps_his_mark_through_rulings_until_the_phase_ends():
    party = Party().deal().until("speeches")
    for seat in (2, 3):
        party.send(seat, speech="Hello" if seat == 2 else "")
        party.rule("foul", 9, offence="other")
    assert re.findall(r"(\w+) ✓", seats(party.page(1))) == ["Fox", "Lynx"]
    party.until("night").until("speeches")
    assert "✓" not in seats(party.page(1))


def test_the_checks_go_by_the_clubs_names():
    party = Party(club_names=True).deal().until("night")
    assert "The class monitor's check" in party.page(SHERIFF).text
    party.play({DON: {"don": SHERIFF}})
    told = card(party.page(DON))
    assert "The philosophy lecturer's check: 7 Mole — the class monitor." in told
    assert "sheriff" not in told
