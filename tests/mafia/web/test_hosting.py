"""Both games on the host's own services."""

import json
from datetime import timedelta
from functools import reduce
from operator import getitem

import pytest
from django.utils import timezone

from gm.accounts import link_tokens
from gm.archive import exporting, importing
from gm.archive.verify.checking import verify
from gm.contract.rules import Refused
from gm.games import bot_seats, leaving, lifecycle, seating
from gm.games.seat_status import places
from gm.games.talk import Talk
from gm.models import Game, Notice
from gm.turns import closing, rulings
from gm.turns.locking import Conflict
from gm.turns.prose import leaks_in, save_prose
from gm.wording.archive import word_fault
from gm.wording.verifying import word_cautions
from mafia.rules.roles import BAZPORS, SPORT
from tests.support.cast import run_sweep
from tests.support.client import committing
from tests.support.mafia.by_post import at_the_vote, saved
from tests.support.mafia.party import Party, account

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("variant", [SPORT, BAZPORS])
def test_a_whole_game_verifies_and_comes_back_from_its_export(variant):
    party = Party(variant).deal(by_dice=True).play_at_random(1, phases=6)
    while not party.state.winner:
        party.rule("disqualify", party.state.mafia[0])
    lifecycle.finalise(party.game, party.referee)
    text = exporting.whole(party.game).text()
    findings = verify(text.encode())
    assert (findings.proved, list(word_cautions(findings))) == (True, [])
    copy = importing.create(importing.check_file(text.encode()), account("other"))
    assert json.loads(exporting.whole(copy).text()) == json.loads(text)


def test_a_post_is_public_at_once_and_final_and_the_last_one_closes_the_round():
    party = Party().deal().until("speeches")
    party.send(3, ready=False, speech="It is five", nominate=5)
    assert places(party.game, party.turn)[2].public["speech"] == "It is five"
    with pytest.raises(Conflict, match="cannot be changed"):
        party.send(3, speech="No, six", nominate=6)
    for seat in (1, 2, *range(4, 11)):
        party.send(seat, speech="")
    assert party.state.step == "night"


def test_a_foul_in_mid_vote_keeps_the_votes_the_ready_marks_and_the_deadline():
    party = at_the_vote()
    party.send(1, vote=4)
    party.game.turns.filter(status="open").update(deadline=timezone.now() + timedelta(hours=5))
    before = party.turn
    party.rule("foul", 2, offence="gestures")
    assert (party.state.players[2].fouls, party.turn.phase, saved(party)) == (
        1,
        before.phase,
        {1: ({"vote": 4}, True)},
    )
    assert party.turn.deadline == before.deadline
    assert {place.missed for place in places(party.game, party.turn, for_gm=True)[:3]} == {1}


def test_a_disqualification_in_mid_vote_drops_only_the_votes_by_and_for_him():
    """Field fault 20."""
    party = at_the_vote()
    for seat, nominee in ((1, 4), (2, 6), (6, 5)):
        party.send(seat, vote=nominee)
    party.rule("disqualify", 6)
    assert (party.seat(6).out, saved(party)) == (True, {1: ({"vote": 4}, False), 2: ({}, False)})
    with pytest.raises(Conflict, match="no part"):
        party.send(6, vote=4)


def test_a_ruling_that_is_sent_twice_counts_once_and_one_that_cannot_stand_leaves_the_turn_open():
    party = at_the_vote()
    number, foul = party.turn.number, {"do": "foul", "seat": 2, "offence": "other"}
    for _time in range(2):
        with committing():
            rulings.interrupt(party.game, number, foul, "", party.referee)
    with pytest.raises(Refused):
        party.rule("pardon", 3)
    assert (party.state.players[2].fouls, party.turn.status, party.turn.rulings.count()) == (1, "open", 0)


def test_a_night_waits_for_every_living_seat_and_gets_no_grace():
    """Field fault 21."""
    party = Party().deal().until("night")
    for seat in range(2, 11):
        party.send(seat)
    assert party.state.step == "night"
    assert not any(place.sent or place.ready for place in places(party.game, party.turn))
    Game.objects.update(grace_hours=5)
    party.game.turns.filter(status="open").update(deadline=timezone.now())
    run_sweep()
    assert party.state.day == 2


def room(party, seat, key="mafia"):
    """None if he cannot read it, and else whether he can write in it."""
    held = party.seat(seat)
    talk = Talk(party.game, held.user, held)
    if (thread := talk.thread(key)) is None:
        return None
    try:
        talk.post(thread, "Psst", link_tokens.new())
    except Conflict:
        return False
    return True


def test_in_sport_the_room_is_open_only_in_the_introduction_night_and_nobody_talks_in_private():
    party = Party()
    assert [room(party, 8), room(party, 8, "all")] == [None, True]
    party.deal()
    assert [room(party, 8), room(party, 1), room(party, 8, "8-9"), room(party, 8, "all")] == [
        True,
        None,
        None,
        False,
    ]
    assert set(Notice.objects.filter(thread="mafia").values_list("seat__number", flat=True)) == {9, 10}
    assert [room(party.until("speeches"), 8), room(party.until("night"), 8)] == [False, False]
    party.rule("disqualify", 8)
    assert [room(party, 8), room(party, 8, "8")] == [None, True]


def test_in_bazpors_the_room_opens_each_night_and_to_a_convert_only_then():
    party = Party(BAZPORS).deal().until("speeches")
    assert [room(party, 1), room(party.until("night"), 1)] == [False, True]
    party.play({1: {"trade": {"give": 3, "target": 9}}})
    assert [room(party, 3), room(party, 9), room(party.until("night"), 9)] == [None, None, True]


def test_the_gm_is_warned_of_words_that_name_a_seat_with_its_role():
    party = Party(auto_publish=False).deal()
    with committing():
        closing.close_now(party.game, 1, party.referee)
    words = {"all": "Mole is quiet. The sheriff sleeps.", "1": "10 — дон!", "8": "Bear is the don"}
    save_prose(party.game, 1, words, party.referee)
    found = leaks_in(party.turn, party.turn.draft())
    assert [(leak.key, leak.secret, leak.readers) for leak in found] == [("1", "Bear: don", ["1. Owl"])]


def test_a_game_starts_only_with_a_line_up_and_its_settings_are_fixed_by_the_deal():
    with pytest.raises(Refused):
        Party(BAZPORS, size=11, gm="other")
    party = Party(BAZPORS, size=12)
    seating.drop_seat(party.game, 12, party.game.seats.get(number=12).user.username, party.referee)
    for seat in range(1, 12):
        party.send(seat, name=f"P{seat}")
    with pytest.raises(Refused):
        lifecycle.start(party.game, party.referee)
    seating.drop_seat(party.game, 4, "hare", party.referee)
    party.gm.get(f"{party.url}settings/").form().send(**{"rules-reveal": "team"})
    party.deal()
    party.gm.get(f"{party.url}settings/").form().force(**{"rules-reveal": ["role"]})
    assert (party.game.settings["reveal"], party.state.living) == ("team", [1, 2, 3, *range(5, 12)])


def test_a_player_who_resigns_leaves_an_empty_seat_and_no_bot():
    party = Party().deal()
    leaving.resign(party.seat(2), party.seat(2).user)
    with pytest.raises(Conflict, match="no bots"):
        bot_seats.set_bot(party.game, 2, True, party.referee)
    assert (party.seat(2).user, party.seat(2).bot) == (None, False)


def test_a_file_whose_parts_were_changed_is_refused_with_the_place():
    party = at_the_vote()
    party.send(1, vote=4)
    text = exporting.whole(party.game).text()
    changes = {
        ("turns", 1, "drafts", 0, "snapshot", "players", "1", "role"): "don",
        ("turns", 2, "reports", 0, "events", 0, "code"): "nonsense",
        ("turns", 2, "submissions", 0, "content", "place"): "first",
        ("turns", 3, "submissions", 0, "content", "vote"): [[]],
        ("turns", 3, "phase", "name"): "vote",
        ("turns", 0, "submissions", 0, "content"): {},
        ("settings", "ties"): "official",
        ("seats", 0, "bot"): True,
        ("live",): True,
    }
    for (*path, last), value in changes.items():
        data = json.loads(text)
        reduce(getitem, path, data)[last] = value
        with pytest.raises(Refused) as raised:
            importing.check_file(json.dumps(data).encode())
        assert word_fault(raised.value.problems[0]).startswith(
            ("The file is damaged at ", "The site failed on ")
        )
