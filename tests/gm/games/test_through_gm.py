"""Seats whose players have no account and write to the GM."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from gm.archive import exporting, importing
from gm.games import bot_seats, leaving, lifecycle, seating
from gm.games.through_gm import seat_through_gm
from gm.runtime import heartbeat
from gm.turns.locking import Conflict
from tests.support.cast import account, run_sweep, twice
from tests.support.client import Browser
from tests.support.mafia.by_post import at_the_vote, has_move
from tests.support.mafia.party import Party


def by_message(cast, *seats):
    for number in seats:
        leaving.replace(cast.seat(number), cast.seat(number).player, False, cast.gm.user)
        seat_through_gm(cast.seat(number), cast.gm.user, f"Nick {number}")
    return cast


def round_page(cast):
    return cast.gm.get(f"{cast.url}round/")


def mark_sent(cast, seat):
    return round_page(cast).form(f"seats/{seat}/sheet-sent/").send("1")


def test_nicknames_fill_the_free_seats_and_add_more_all_or_none(cast):
    form = cast.gm.get(cast.url).form("nicknames/")
    refused = form.send(text="Ann\nRIVAL")
    assert "rival is in this game already" in refused.text
    assert refused.form("nicknames/")["text"] == "Ann\r\nRIVAL"
    twice(form, text="Ann\n\nBob, Eve")
    assert [seat.player for seat in cast.game.seats.all()] == ["player", "rival", "Ann", "Bob", "Eve"]


def test_the_game_does_not_start_without_its_set_up_and_no_bot_takes_it(cast):
    cast.found()
    seat_through_gm(cast.seat(3), cast.gm.user, "Ann")
    with pytest.raises(Conflict, match="Not set up yet: Ann"):
        lifecycle.start(cast.game, cast.gm.user, with_bots=True)
    with pytest.raises(Conflict, match="no longer free"):
        bot_seats.set_bot(cast.game, 3, True, cast.gm.user)


def test_to_others_it_is_a_player_like_any_other(playing):
    as_account = playing.page().stable
    playing.game.seats.filter(number=2).update(user=None, nickname="rival")
    assert playing.page().stable == as_account


def test_an_invitation_hands_it_over_with_what_he_wrote_but_a_successor_reads_none_of_it(playing):
    by_message(playing, 1)
    round_page(playing).form("seats/1/paste/").send(text="Analyst gathers. I hate Mondays").form_with(
        "shown"
    ).send("ready")
    owner, successor = account("nick"), account("next")
    seating.join(playing.seat(1), owner)
    assert (playing.seat(1).player, playing.seat(1).through_gm) == ("nick", False)
    receipt = f"{playing.url}seats/1/receipts/1/"
    assert "I hate Mondays" in Browser(owner).get(receipt).text
    leaving.replace(playing.seat(1), "nick", False, playing.gm.user)
    seating.join(playing.seat(1), successor)
    assert "Mondays" not in Browser(successor).get(receipt).text + exporting.view(playing.seat(1), successor)


def test_a_link_that_was_sent_before_he_got_the_seat_no_longer_takes_it(cast):
    old = cast.invitation(3)
    seat_through_gm(cast.seat(3), cast.gm.user, "Ann")
    assert (cast.anonymous.get(old).status, cast.anonymous.get(cast.invitation(3)).status) == (410, 200)


def test_past_the_deadline_the_turn_waits_for_the_gm_and_takes_only_his_messages(playing):
    by_message(playing, 2).pass_deadline()
    run_sweep()
    assert playing.turn.status == "open"
    assert "Paste the messages" in playing.gm.get("/").text
    with pytest.raises(Conflict, match="not open"):
        playing.order(1)
    playing.order(2)
    run_sweep()
    assert playing.turn.status == "open"
    playing.order(2, ready=True)
    assert playing.turn.status == "review"


def test_extra_hours_are_only_for_a_player_of_the_site(playing):
    by_message(playing, 2).change(grace_hours=3)
    playing.order(1)
    playing.pass_deadline()
    run_sweep()
    assert (playing.turn.status, playing.turn.grace_used) == ("open", False)


@pytest.mark.parametrize(("seats", "moved"), [((1, 2), False), ((2,), True)])
def test_an_outage_moves_the_deadline_only_if_somebody_uses_the_site(playing, time_machine, seats, moved):
    time_machine.move_to(datetime.now(UTC), tick=False)
    due = by_message(playing, *seats).turn.deadline
    for _wakes in range(2):
        heartbeat.stamp_web()
        run_sweep()
        time_machine.shift(timedelta(days=3))
    assert (playing.turn.status, playing.turn.deadline != due) == ("open", moved)


def test_the_round_says_who_is_missing_and_what_has_been_sent(playing):
    by_message(playing, 1, 2).order(1, ready=True)
    assert "Still missing: Nick 2" in round_page(playing).text
    form = round_page(playing).form("seats/2/sheet-sent/")
    assert twice(form, "1").texts("span", "tag") == ["ready", "not sent", "nothing sent", "sent"]
    assert "sent" not in form.send().texts("span", "tag")


def test_a_take_back_marks_the_sheets_that_must_go_again(playing):
    by_message(playing, 1, 2).play()
    old_tab = round_page(playing).form("seats/2/sheet-sent/")
    mark_sent(playing, 1)
    playing.take_back()
    playing.publish()
    again = "must go again: the turn was taken back"
    assert old_tab.send("1").texts("span", "tag") == ["nothing sent", again, "nothing sent", "not sent"]
    assert again not in mark_sent(playing, 1).text
    playing.play()
    assert round_page(playing).texts("span", "tag").count("not sent") == 2


def test_the_gm_speaks_for_it_and_its_sheet_brings_what_was_said_to_it(playing):
    by_message(playing, 2)
    playing.player.get(playing.talk("1-2")).form().send(text="Shall we be friends?")
    playing.player.get(playing.talk("1")).form().send(text="I mean to betray him")
    (sheet,) = round_page(playing).texts("textarea")[:1]
    assert "Apples (in private): > Shall we be friends?" in sheet and "betray" not in sheet
    playing.gm.get(playing.talk("1-2", seat=2)).form().send(text="Gladly")
    assert "Gladly" in playing.player.get(playing.talk("1-2")).text


def test_an_export_keeps_the_nickname_and_the_message_and_the_open_record_drops_the_message(playing):
    by_message(playing, 1)
    round_page(playing).form("seats/1/paste/").send(text="Analyst gathers").form_with("shown").send("ready")
    copy = importing.create(importing.check_file(exporting.whole_file(playing.game)), playing.gm.user)
    assert copy.seats.get(number=1).nickname == "Nick 1"
    assert copy.turns.get(number=1).submissions.get().message == "Analyst gathers"
    assert "Analyst gathers" not in exporting.record(playing.game).text()


def test_in_mafia_it_is_set_up_by_its_nickname(db):
    party = Party()
    party.game.seats.filter(number=1).update(user=None)
    seat_through_gm(party.seat(1), party.referee, "Ann")
    assert party.turn.latest_submissions()[1].public == {"name": "Ann"}


def test_a_ruling_does_not_end_a_phase_of_mafia_that_waits_for_the_gm(db):
    party = at_the_vote()
    party.game.seats.filter(number=1).update(user=None, nickname="Ann")
    party.game.turns.filter(status="open").update(deadline=timezone.now())
    run_sweep()
    phase = party.turn.phase.name
    party.rule("foul", 5, offence="other")
    assert (party.turn.status, party.turn.phase.name) == ("open", phase)
    (form,) = (each for each in round_page(party).forms if each.action.endswith("seats/1/enter/"))
    assert has_move(form.send("1"))
