"""Services refuse for themselves, so that the pages and the API cannot come to differ."""

import json
from unittest.mock import Mock

import pytest
from django.http import Http404

from gm.archive import exporting, importing
from gm.contract.rules import Refused
from gm.games import co_gms, leaving, lifecycle, sharing
from gm.turns import closing, prose, publishing, rulings
from gm.turns.locking import Conflict
from gm.wording.archive import word_fault
from tests.support.cast import everything
from tests.support.programs import Program


def refusal(service, *arguments):
    before = everything()
    with pytest.raises(Conflict) as raised:
        service(*arguments)
    assert everything() == before
    return raised.value.code


def test_a_seat_with_a_high_number_is_added_by_the_page_and_the_api_alike(cast):
    cast.gm.get(cast.url).form("seats/", number=3).force(action="add", number=31)
    Program(cast.gm.user)("PUT", f"{cast.api}seats/32/")
    assert [seat.number for seat in cast.game.seats.all()] == [1, 2, 3, 31, 32]


def test_nothing_that_needs_a_running_game_is_done_before_the_start(cast):
    game, gm = cast.game, cast.gm.user
    assert refusal(closing.close_now, game, 0, gm) == "not_started"
    assert refusal(rulings.end, game, 0, [], "Why", gm) == "not_started"
    assert refusal(leaving.replace, cast.seat(1), "player", False, gm) == "not_started"
    assert refusal(lifecycle.finalise, game, gm) == "not_over"


def test_only_a_seat_of_the_game_can_be_named_its_winner_and_nobody_leaves_once_it_is_over(playing):
    assert refusal(rulings.end, playing.game, 1, [9], "Why", playing.gm.user) == "invalid"
    playing.end([1])
    playing.publish()
    assert refusal(leaving.resign, playing.seat(1), playing.player.user) == "over"


def test_words_that_give_a_secret_away_are_published_only_on_purpose(playing):
    playing.close()
    gm, secret = playing.gm.user, playing.codes("bandit", "Docks")[0]
    prose.save_prose(playing.game, 1, {"all": f"Watch {secret}."}, gm)
    assert refusal(publishing.publish, playing.game, 1, 1, gm) == "leaks"
    publishing.publish(playing.game, 1, 1, gm, despite_leaks=True)
    assert playing.turn.number == 2


def test_a_co_gm_appoints_nobody_and_a_running_game_is_not_shared(playing):
    playing.game.co_gms.add(helper := playing.outsider.user)
    for forbidden in (co_gms.invite, co_gms.withdraw, sharing.share):
        with pytest.raises(Http404):
            forbidden(playing.game, helper)


def test_a_fault_of_our_own_is_not_called_a_damaged_file(playing, monkeypatch, caplog):
    raw = exporting.whole_file(playing.game)
    assert json.loads(raw)["log"]
    monkeypatch.setattr(importing, "word_act", Mock(side_effect=AttributeError("a slip")))
    with pytest.raises(Refused) as raised:
        importing.check_file(raw)
    told = word_fault(raised.value.problems[0])
    assert ("damaged" in told, "a fault of the site" in told, "a slip" in caplog.text) == (False, True, True)
    monkeypatch.setattr(importing, "word_act", Mock(side_effect=RuntimeError))
    with pytest.raises(RuntimeError):
        importing.check_file(raw)
