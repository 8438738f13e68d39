"""Fault 28: in a game's quiet hours no deadline falls and no reminder is sent."""

import json
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.core import mail

from gm.archive import reading
from gm.contract.rules import Refused
from gm.models import Game, Notice
from gm.notifications import notices
from gm.notifications.delivery import deliver_due
from gm.turns import clock, quiet
from tests.support.letters import store
from tests.support.programs import Program

pytestmark = pytest.mark.game("toy")

NIGHT = {"start": "23:00", "end": "08:00", "zone": "Europe/Berlin"}
TYPED = {f"quiet_{name}": value for name, value in NIGHT.items()}


def at(text):
    return datetime.fromisoformat(f"2040-{text}").replace(tzinfo=ZoneInfo("Europe/Berlin"))


@pytest.fixture
def opened(playing, time_machine):
    def open_turn(when, hours):
        playing.change(quiet_hours=NIGHT, turn_hours=hours)
        time_machine.move_to(at(when), tick=False)
        playing.play()
        return playing.turn

    return open_turn


@pytest.mark.parametrize(
    ("when", "hours", "deadline", "reminder"),
    [
        ("01-10 20:00", 24, "01-11 20:00", "01-11 14:00"),
        ("01-10 23:00", 24, "01-11 23:00", "01-11 17:00"),
        ("01-10 12:00", 24, "01-11 12:00", "01-11 08:00"),
        ("01-10 12:00", 12, "01-11 09:00", "01-10 22:00"),
        ("01-10 23:30", 2, "01-11 09:00", "01-11 08:00"),
        # The clocks change in these nights.
        ("03-24 12:00", 15, "03-25 09:00", "03-24 22:00"),
        ("10-27 12:00", 20, "10-28 09:00", "10-27 22:00"),
    ],
)
def test_fault_28_a_deadline_and_its_reminder_keep_out_of_the_night(opened, when, hours, deadline, reminder):
    turn = opened(when, hours)
    assert (turn.deadline, turn.remind_at) == (at(deadline), at(reminder))


def test_quiet_hours_may_lie_within_one_day():
    game = Game(quiet_hours=NIGHT | {"start": "09:00", "end": "18:00"})
    found = [quiet.quiet_until(game, at(f"01-10 {hour}")) for hour in ("08:59", "12:00", "18:01")]
    assert found == [None, at("01-10 18:00"), None]


def test_fault_28_neither_an_extension_nor_a_pause_puts_a_deadline_in_the_night(
    playing, opened, time_machine
):
    turn = opened("01-10 20:00", 2)
    clock.extend(playing.game, turn.number, 3, "key", playing.gm.user)
    assert playing.turn.deadline == playing.game.acts.last().until == at("01-11 09:00")
    clock.pause(playing.game, playing.gm.user)
    time_machine.move_to(at("01-11 12:00"), tick=False)
    clock.resume(playing.game, playing.gm.user)
    assert playing.turn.deadline == at("01-12 09:00")


@pytest.mark.parametrize("swept", ["01-11 22:30", "01-11 23:30"])
def test_fault_28_a_late_reminder_waits_for_the_morning(playing, opened, time_machine, settings, swept):
    settings.EMAIL_HOST = "mail.test"
    opened("01-10 10:00", 48)
    store(playing.player, "email", "misa@mail.test")
    time_machine.move_to(at(swept), tick=False)
    notices.sweep()
    assert Notice.objects.filter(cause="deadline").exists() == (swept < "01-11 23")
    for hour, letters in (("01-12 03:00", 0), ("01-12 08:00", 1)):
        time_machine.move_to(at(hour) + timedelta(seconds=1), tick=False)
        notices.sweep()
        deliver_due()
        assert len(mail.outbox) == letters


def test_the_page_sets_shows_and_clears_them(cast):
    address = f"{cast.url}settings/"
    cast.gm.get(address).form().send(**TYPED)
    cast.gm.get(address).form().send()
    assert cast.game.quiet_hours == NIGHT
    cast.gm.get(address).form().send(quiet_start="", quiet_end="")
    assert cast.game.quiet_hours is None


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ({"quiet_end": ""}, "quiet_end"),
        ({"quiet_zone": ""}, "quiet_zone"),
        ({"quiet_end": "23:00"}, "quiet_end"),
        ({"quiet_end": "15:01"}, "quiet_end"),
        ({"weekdays": ["1"], "time": "02:00", "zone": "UTC"}, "quiet_end"),
    ],
)
def test_the_page_refuses_hours_that_cannot_hold(cast, typed, fault):
    page = cast.gm.get(f"{cast.url}settings/").form().send(**TYPED | typed)
    assert (page.faults, cast.game.quiet_hours) == ({fault}, None)


def test_the_api_sets_them_and_an_export_keeps_them(playing):
    gm = Program(playing.gm.user)
    assert gm("PATCH", playing.api, {"quiet_hours": NIGHT})["game"]["quiet_hours"] == NIGHT
    file = gm("GET", f"{playing.api}export/")
    assert reading.read(json.dumps(file).encode()).quiet_hours.model_dump() == NIGHT
    file["quiet_hours"]["end"] = "22:00"
    with pytest.raises(Refused):
        reading.read(json.dumps(file).encode())
    del file["quiet_hours"]
    assert reading.read(json.dumps(file).encode()).quiet_hours is None
