"""Which notices a person gets, in the product."""

from datetime import timedelta

import pytest

from factions.rules.game import DeathNote
from gm.models import Notice
from gm.models.turns import MAX_ATTEMPTS
from gm.runtime import heartbeat
from gm.wording.notices import word_notice
from tests.support.cast import run_sweep

pytestmark = pytest.mark.game("toy")


def listed(person):
    return [notice.cause for notice, _text, _link in person.get("/notices/").response.context["notices"]]


def wait(time_machine, hours):
    time_machine.shift(timedelta(hours=hours))
    heartbeat.stamp(heartbeat.SWEEP)
    for _ in range(3):
        run_sweep()


def test_a_draft_is_told_to_the_gm_and_its_publishing_to_the_players_each_with_a_working_link(playing):
    playing.close()
    assert (listed(playing.gm), playing.player.user.notices.filter(turn__number=1).count()) == (["draft"], 0)
    assert f"{playing.url}turns/1/" in playing.gm.get("/notices/").links
    playing.publish()
    assert (listed(playing.gm), listed(playing.player)) == ([], ["published"])
    assert f"{playing.url}seats/1/reports/1/" in playing.player.get("/notices/").links


def test_the_bell_counts_what_has_not_been_seen(playing):
    assert playing.player.get("/").texts("a", "bell") == ["Notices1"]
    playing.player.get("/notices/")
    assert playing.player.get("/").texts("a", "bell") == ["Notices"]


def test_fault_16_one_reminder_goes_to_an_absentee_alone_and_is_gone_once_he_sends(playing, time_machine):
    # A little later, or the clock might go back past the notice of the turn's opening.
    time_machine.move_to(playing.turn.opened_at + timedelta(minutes=1))
    playing.order(2)
    wait(time_machine, 35)
    assert "deadline" not in listed(playing.player)
    for _ in range(4):
        wait(time_machine, 2)
    assert (listed(playing.player).count("deadline"), listed(playing.rival)) == (1, [])
    playing.gm.get(playing.url).form("extend/").send(hours=1)
    wait(time_machine, 5)
    assert playing.player.user.notices.filter(cause="deadline").count() == 1
    playing.order(1)
    assert "deadline" not in listed(playing.player)


def test_fault_16_a_thread_gives_one_notice_until_it_is_read(playing):
    def say(text):
        playing.rival.get(playing.talk("1-2", 2)).form().send(text=text)

    say("One")
    say("Two")
    assert (listed(playing.player).count("message"), listed(playing.gm)) == (1, [])
    playing.player.get(playing.talk("1-2"))
    assert "message" not in listed(playing.player)
    say("Three")
    assert listed(playing.player).count("message") == 1


def test_fault_16_a_turn_that_is_taken_back_withdraws_its_notice_and_gives_another_later(playing):
    playing.play()
    playing.order(1)
    playing.take_back()
    assert "Turn 1 is published" not in playing.rival.get("/notices/").text
    assert "has taken turn 1 back" in playing.player.get("/notices/").text
    playing.publish()
    assert listed(playing.player).count("published") == 1


@pytest.mark.game("death-note")
def test_a_turn_that_cannot_be_resolved_is_told_once_to_the_gm_alone(playing, monkeypatch):
    monkeypatch.setattr(DeathNote, "resolve", lambda *args: 1 / 0)
    playing.close()
    for _ in range(MAX_ATTEMPTS + 3):
        run_sweep()
    assert (listed(playing.gm), "failed" in listed(playing.player)) == (["failed"], False)


def test_fault_25_the_last_turns_notice_says_that_the_game_is_over(playing):
    playing.end([1])
    playing.publish()
    (notice,) = Notice.objects.current().filter(user=playing.rival.user, cause="published")
    assert word_notice(notice) == "The game is over."
    assert "The game is over." in playing.rival.get("/notices/").text


def knock_out(cast, number):
    """With the turn that is now published."""
    cast.close()
    draft = cast.turn.draft()
    draft.standings = [each | {"out": each["seat"] == number} for each in draft.standings]
    draft.next_phase["actors"].remove(number)
    draft.save()
    cast.publish()


@pytest.mark.parametrize("asks", [False, True])
def test_fault_27_one_who_is_out_hears_of_the_end_and_of_each_turn_only_if_he_asks(playing, asks):
    playing.rival.get("/notices/").form().send(follows_when_out=asks)
    heard = (
        playing.rival.user.notices.exclude(turn__number=0).order_by("pk").values_list("cause", "turn__number")
    )
    knock_out(playing, 2)
    knock_out(playing, 2)
    playing.gm.get(playing.url).form("extend/").send(hours=1)
    playing.player.get(playing.talk("all")).form().send(text="To all")
    playing.gm.get(playing.talk("2", None)).form().send(text="To you")
    between = [("published", 2), ("announced", 3), ("message", 3)] if asks else []
    assert list(heard.all()) == [("published", 1), *between, ("message", 3)]
    playing.end([1])
    playing.publish()
    assert "The game is over." in playing.rival.get("/notices/").text
