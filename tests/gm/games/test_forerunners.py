"""A seat's next player gets its reports and its diplomacy, but not what was said between player and GM."""

import json

import pytest

from gm.archive import exporting, importing
from gm.games import leaving, seating
from gm.turns.prose import save_prose
from tests.support.cast import account
from tests.support.client import Browser, crawl
from tests.support.programs import Program

PRIVATE = ("Said to the GM", "Said by the GM", "Old request", "Old answer", "Last request", "Last answer")
INHERITED = ("Said to a rival", "Note to the faction")


def say(person, url, text):
    person.get(url).form().send(text=text)


def ask(person, cast, text):
    say(person, f"{cast.desk()}request/", text)


def publish(cast, prose):
    cast.close()
    save_prose(cast.game, cast.turn.number, prose, cast.gm.user)
    cast.publish()


def seat(game, user):
    seating.join(game.seats.get(number=1), user)
    return Browser(user)


def readable(person, game):
    """Which of the marked texts any of his pages, API replies or files holds."""
    program, at = Program(person.user), f"games/{game.slug}/"
    receipts = (f"receipts/{number}/" for number in range(game.turns.count()))
    texts = [page.html for page in crawl(person, f"/games/{game.slug}/", "/notices/").values()]
    texts += (json.dumps(program.all(at + each)) for each in ("threads/1/", "reports/", *receipts))
    return {text for text in (*PRIVATE, *INHERITED, "New request", "New answer") if text in "".join(texts)}


@pytest.fixture
def left(playing):
    """The player has a request waiting in turn 2."""
    say(playing.player, playing.talk("1"), "Said to the GM")
    say(playing.gm, playing.talk("1", None), "Said by the GM")
    say(playing.player, playing.talk("1-2"), "Said to a rival")
    ask(playing.player, playing, "Old request")
    publish(playing, {"1": "Note to the faction", "answer-1": "Old answer"})
    ask(playing.player, playing, "Last request")
    playing.send(1, {"orders": []}, ready=True)
    leaving.resign(playing.seat(1), playing.player.user)
    return playing


def test_a_replacement_reads_none_of_it_even_after_the_game(left):
    newcomer = seat(left.game, account("newcomer"))
    assert newcomer.get(left.talk()).texts("li")[1] == "The GM 0 messages"
    assert readable(newcomer, left.game) == set(INHERITED)
    assert "Last request" in left.gm.get(left.url).text
    publish(left, {"answer-1": "Last answer"})
    ask(newcomer, left, "New request")
    publish(left, {"answer-1": "New answer"})
    left.end()
    left.publish()
    left.finalise()
    assert readable(newcomer, left.game) == {*INHERITED, "New request", "New answer"}


def test_his_own_save_does_not_carry_the_old_request_along_and_the_gm_keeps_it(left):
    newcomer = seat(left.game, account("newcomer"))
    left.order(1)
    assert (left.saved().request, "Last request" in readable(newcomer, left.game)) == ("", False)
    assert "Last request" in left.gm.get(f"{left.url}seats/1/receipts/2/").text


def test_the_gm_can_brief_the_newcomer_before_he_comes(left):
    say(left.gm, left.talk("1", None), "Welcome")
    newcomer = seat(left.game, account("newcomer"))
    assert newcomer.get(left.talk()).texts("li")[1] == "The GM11 unread message 1 message"
    assert newcomer.get(left.talk("1")).texts("div", "prose") == ["Welcome"]
    assert newcomer.get(left.talk()).texts("li")[1] == "The GM 1 message"


def test_one_who_comes_back_reads_his_own_and_not_his_stand_ins(left):
    publish(left, {"answer-1": "Last answer"})
    newcomer = seat(left.game, account("newcomer"))
    say(newcomer, left.talk("1"), "New answer")
    ask(newcomer, left, "New request")
    leaving.replace(left.seat(1), "newcomer", False, left.gm.user)
    assert readable(seat(left.game, left.player.user), left.game) == {*PRIVATE, *INHERITED}


def test_it_stays_private_in_an_imported_game(left):
    copy = importing.create(importing.check_file(exporting.whole_file(left.game)), left.gm.user)
    assert readable(seat(copy, account("newcomer")), copy) == set(INHERITED)
