"""Taking back and reopening, where a correction can change which phase comes next."""

import pytest

from gm.archive import exporting, importing
from gm.archive.verify.checking import verify
from gm.games.seat_status import places
from gm.turns import clock, rulings, undoing
from gm.turns.locking import Conflict
from mafia.rules.roles import BAZPORS
from tests.support.client import committing
from tests.support.mafia.by_post import at_the_vote, saved
from tests.support.mafia.party import Party

pytestmark = pytest.mark.django_db


def take_back(party, times=1):
    for _time in range(times):
        turn = party.game.turns.get(number=party.game.turns_published - 1)
        undoing.take_back(party.game, turn.number, turn.published_at.isoformat(), party.referee)


def unrule(party):
    """The ruling after the interruption, which itself cannot be removed."""
    for place in (0, 1):
        rulings.remove(party.turn.draft(), place, party.referee)
    publish(party)


def publish(party):
    with committing():
        party.publish()


def contents(party):
    return {seat: content for seat, (content, _ready) in saved(party).items()}


def assert_sound(party):
    text = exporting.whole(party.game).text().encode()
    assert verify(text).proved and importing.check_file(text)


@pytest.mark.parametrize("closed", [False, True], ids=["at once", "after the vote"])
def test_a_mistaken_disqualification_is_taken_back_and_no_vote_is_lost(closed):
    party = at_the_vote()
    party.send(1, vote=6)
    party.send(6, vote=5)
    party.rule("disqualify", 6)
    party.send(2, vote=4)
    if closed:
        party.play()
    take_back(party, 1 + closed)
    unrule(party)
    assert (party.seat(6).out, party.state.candidates) == (False, [4, 5, 6])
    assert contents(party) == {1: {"vote": 6}, 2: {"vote": 4}, 6: {"vote": 5}}
    party.play()
    assert_sound(party)


def test_a_night_that_had_begun_waits_behind_the_vote_that_comes_back_and_shows_no_mark_in_it():
    party = Party(BAZPORS).deal().until("accusations")
    party.play({seat: {"accuse": [9]} for seat in range(1, 5)})
    party.until("vote").send(1, vote=9)
    party.rule("disqualify", 9)
    night = {1: {"shot": 10}, 4: {"detective": 2}}
    for seat, content in night.items():
        party.send(seat, **content)
    take_back(party)
    unrule(party)
    assert (party.state.step, contents(party)) == ("vote", {1: {"vote": 9}})
    assert [place.seat.number for place in places(party.game, party.turn) if place.sent] == [1]
    assert_sound(party)
    party.play()
    assert (party.state.step, contents(party)) == ("night", night)


def test_a_later_ruling_returns_to_review_and_then_what_was_sent_after_it():
    party = at_the_vote()
    party.rule("foul", 2, offence="other")
    party.rule("disqualify", 7)
    party.send(3, vote=4)
    take_back(party, 2)
    with pytest.raises(Conflict, match="goes on"):
        undoing.reopen(party.game, party.turn.number, party.referee)
    unrule(party)
    assert party.turn.status == "review"
    publish(party)
    assert (party.state.players[2].fouls, party.seat(7).out, contents(party)) == (0, True, {3: {"vote": 4}})


def test_a_days_speech_never_becomes_a_last_word():
    party = Party().deal().until("night")
    party.play({8: {"shot": 3}, 9: {"shot": 3}})
    party.send(3, speech="Good morning")
    party.send(4, speech="It is five", nominate=5)
    take_back(party)
    undoing.reopen(party.game, party.turn.number, party.referee)
    party.play({10: {"shot": 3}})
    assert (party.state.step, contents(party)) == ("victims_word", {})
    party.play()
    posts = {place.seat.number: place.public for place in places(party.game, party.turn) if place.public}
    assert posts == {4: {"speech": "It is five", "nominate": 5, "place": 2}}
    assert_sound(party)


def test_a_speech_that_must_be_posted_anew_is_still_in_its_box():
    party = Party().deal().until("night")
    party.play()
    party.send(4, speech="It is five", nominate=5)
    take_back(party)
    undoing.reopen(party.game, party.turn.number, party.referee)
    party.play({seat: {"shot": 5} for seat in (8, 9, 10)})
    party.until("speeches")
    assert party.page(4).form_with("speech")["speech"] == "It is five"


def test_a_reopened_round_keeps_its_posts_ready():
    party = Party(auto_publish=False).deal().until("speeches")
    party.send(1, speech="Hello")
    party.gm.get(party.url).form("close/").send()
    undoing.reopen(party.game, party.turn.number, party.referee)
    assert saved(party) == {1: ({"speech": "Hello", "place": 1}, True)}


def test_the_vote_goes_on_once_the_draw_that_cut_it_short_is_withdrawn():
    party = at_the_vote()
    party.send(1, vote=4)
    clock.pause(party.game, party.referee)
    with committing():
        rulings.end(party.game, party.turn.number, [], "Enough", party.referee)
    with committing():
        rulings.withdraw_ending(party.game, party.turn.number, party.referee)
        clock.resume(party.game, party.referee)
    assert (party.turn.status, party.state.step, contents(party)) == ("open", "vote", {1: {"vote": 4}})


def test_a_deal_that_is_taken_back_can_be_exported_and_gives_the_same_cards_again():
    party = Party().deal(by_dice=True)
    party.send(1)
    dealt = party.state
    take_back(party)
    assert_sound(party)
    publish(party)
    assert (party.state, contents(party)) == (dealt, {1: {}})
