"""Deadlines, extensions, pauses and outages."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from gm.games import leaving, seating
from gm.runtime import heartbeat
from gm.turns.schedule import Schedule
from tests.support.cast import account, run_sweep, twice

pytestmark = pytest.mark.game("toy")

HOUR = timedelta(hours=1)
BERLIN = ZoneInfo("Europe/Berlin")


@pytest.fixture(autouse=True)
def _still(time_machine):
    """On the Thursday before the clocks go forward."""
    time_machine.move_to(datetime(2027, 3, 25, 12, tzinfo=UTC), tick=False)


def press(cast, action):
    return cast.gm.get(cast.url).form(action).send()


def local(cast):
    return f"{cast.turn.deadline.astimezone(BERLIN):%a %d %H:%M}"


def set_schedule(cast, weekdays):
    form = cast.gm.get(f"{cast.url}settings/").form()
    assert not form.send(weekdays=weekdays, time="21:00", zone="Europe/Berlin").alerts


@pytest.mark.parametrize(("month", "day"), [(3, 25), (10, 28)], ids=["spring", "autumn"])
def test_fault_12_a_schedule_keeps_its_local_hour_across_a_clock_change_and_an_extension(
    cast, time_machine, month, day
):
    time_machine.move_to(datetime(2027, month, day, 10, tzinfo=UTC), tick=False)
    cast.gm.client.force_login(cast.gm.user, "django.contrib.auth.backends.ModelBackend")
    set_schedule(cast, [1, 5])
    cast.begin()
    saturday = cast.turn.deadline
    assert local(cast) == f"Sat {day + 2} 21:00"
    cast.gm.get(cast.url).form("extend/").send(hours=24)
    assert local(cast) == f"Sun {day + 3} 21:00"
    assert cast.turn.deadline - saturday == (23 if month == 3 else 25) * HOUR
    cast.gm.get(cast.url).form("extend/").send(hours=5)
    time_machine.move_to(cast.turn.deadline)
    cast.play()
    assert local(cast) in ("Tue 30 21:00", "Tue 02 21:00")


@pytest.mark.parametrize(("day", "utc"), [((3, 28), "01:30"), ((10, 31), "00:30")])
def test_an_hour_that_the_clocks_skip_or_repeat_comes_once(day, utc):
    schedule = Schedule(weekdays=[6], time="02:30", zone="Europe/Berlin")
    due = schedule.first_from(datetime(2027, *day, tzinfo=UTC))
    assert (due.day, f"{due:%H:%M}") == (day[1], utc)
    assert (schedule.first_from(due + timedelta(seconds=1)) - due).days >= 6


def test_a_turn_published_just_before_the_hour_runs_to_the_next(cast, time_machine):
    set_schedule(cast, [3, 4])
    time_machine.move_to(datetime(2027, 3, 25, 20, tzinfo=BERLIN).astimezone(UTC))
    cast.begin()
    assert local(cast) == "Fri 26 21:00"


def test_weekdays_need_an_hour_and_a_zone(cast):
    assert cast.gm.get(f"{cast.url}settings/").form().send(weekdays=[1], zone="").faults == {"time", "zone"}


def test_fault_18_an_extension_sent_twice_extends_once_and_is_announced(playing):
    due = playing.turn.deadline
    twice(playing.gm.get(playing.url).form("extend/"), hours=3)
    assert playing.turn.deadline == due + 3 * HOUR
    assert "extended" in playing.page().text


def test_fault_17_a_pause_is_public_takes_orders_closes_nothing_and_keeps_the_time_left(
    playing, time_machine
):
    time_machine.shift(8 * HOUR)
    twice(playing.gm.get(playing.url).form("pause/"))
    assert "paused" in playing.page().text.lower()
    assert "paused" in playing.log().lower()
    time_machine.shift(100 * HOUR)
    playing.order(1, ready=True)
    run_sweep()
    assert playing.turn.status == "open"
    twice(playing.gm.get(playing.url).form("resume/"))
    assert playing.turn.deadline == timezone.now() + 40 * HOUR


def test_a_turn_for_which_all_got_ready_during_a_pause_closes_on_resuming(playing):
    press(playing, "pause/")
    playing.order(1, ready=True)
    playing.order(2, ready=True)
    assert playing.turn.status == "open"
    press(playing, "resume/")
    assert playing.turn.status == "review"


def test_without_closing_early_a_turn_waits_for_its_deadline(playing):
    playing.gm.get(f"{playing.url}settings/").form().send(close_early=False)
    playing.order(1, ready=True)
    playing.order(2, ready=True)
    assert playing.turn.status == "open"


def reach_deadline(cast, time_machine):
    """With the site up until then."""
    time_machine.move_to(cast.turn.deadline - timedelta(seconds=10), tick=False)
    heartbeat.stamp(heartbeat.SWEEP)
    run_sweep()
    time_machine.shift(timedelta(seconds=10))
    run_sweep()


def test_absentees_get_the_extra_hours_once_a_turn_and_then_miss_it(playing, time_machine):
    playing.gm.get(f"{playing.url}settings/").form().send(grace_hours=6)
    playing.order(1)
    reach_deadline(playing, time_machine)
    assert playing.turn.deadline == timezone.now() + 6 * HOUR
    reach_deadline(playing, time_machine)
    playing.publish()
    assert [place.missed for place in playing.gm.get(playing.url).response.context["places"]] == [0, 1]
    playing.order(1)
    playing.order(2)
    reach_deadline(playing, time_machine)
    assert playing.turn.status == "review"


def test_fault_7_time_lost_to_an_outage_is_given_back_and_the_gm_is_told(playing, time_machine):
    time_machine.shift(43 * HOUR)
    run_sweep()
    time_machine.shift(30 * HOUR)
    run_sweep()
    assert (playing.turn.status, playing.turn.deadline) == ("open", timezone.now() + 5 * HOUR)
    assert "The site was down" in playing.gm.get(playing.url).text
    assert playing.gm.user.notices.filter(cause="announced").exists()


def test_fault_7_without_an_outage_an_overdue_turn_closes_at_once(playing, time_machine):
    reach_deadline(playing, time_machine)
    assert playing.turn.status == "review"


def test_fault_7_an_outage_that_began_after_the_deadline_gives_nothing_back(playing, time_machine):
    time_machine.shift(49 * HOUR)
    heartbeat.stamp(heartbeat.SWEEP)
    time_machine.shift(5 * HOUR)
    run_sweep()
    assert playing.turn.status == "review"


@pytest.mark.parametrize(("minutes", "due"), [(1, "Sat 27 21:00"), (180, "Sun 28 21:00")])
def test_fault_12_a_pause_keeps_the_hour_and_a_short_one_adds_no_day(cast, time_machine, minutes, due):
    set_schedule(cast, [5])
    cast.begin()
    press(cast, "pause/")
    time_machine.shift(timedelta(minutes=minutes))
    press(cast, "resume/")
    assert local(cast) == due


def test_the_turn_in_which_the_gm_ends_the_game_is_missed_by_nobody(playing):
    playing.end()
    playing.publish()
    assert [place.missed for place in playing.gm.get(playing.url).response.context["places"]] == [0, 0]


def test_with_weekdays_a_pause_of_seconds_after_an_extension_adds_only_those_seconds(cast, time_machine):
    set_schedule(cast, [5])
    cast.begin()
    cast.gm.get(cast.url).form("extend/").send(hours=3)
    due = cast.turn.deadline
    press(cast, "pause/")
    time_machine.shift(timedelta(seconds=20))
    press(cast, "resume/")
    assert cast.turn.deadline == due + timedelta(seconds=20)


def test_with_weekdays_a_pause_of_seconds_near_the_hour_adds_no_day(cast, time_machine):
    set_schedule(cast, [5])
    cast.begin()
    time_machine.move_to(cast.turn.deadline - HOUR / 2, tick=False)
    press(cast, "pause/")
    time_machine.shift(timedelta(seconds=20))
    press(cast, "resume/")
    assert cast.turn.deadline == timezone.now() + HOUR


def test_an_extension_during_a_pause_counts_once_and_keeps_the_hour(cast, time_machine):
    set_schedule(cast, [4])
    cast.begin()
    form = cast.gm.get(cast.url).form("extend/")
    press(cast, "pause/")
    form.send(hours=24)
    press(cast, "resume/")
    assert local(cast) == "Sat 27 21:00"


@pytest.mark.parametrize("turn_hours", [48, None])
def test_an_extension_survives_taking_back_the_turn_before_it(playing, time_machine, turn_hours):
    playing.change(turn_hours=turn_hours)
    playing.play()
    playing.gm.get(playing.url).form("extend/").send(hours=48)
    due = playing.turn.deadline
    playing.take_back()
    time_machine.shift(2 * HOUR)
    assert f"{due + 2 * HOUR:%H:%M}" in playing.review().texts("div", "verdict")[0]
    playing.publish()
    assert playing.turn.deadline == due + 2 * HOUR == playing.game.acts.filter(public=True).last().until


def test_reopening_never_brings_a_deadline_forward(playing):
    playing.gm.get(playing.url).form("extend/").send(hours=100)
    due = playing.turn.deadline
    playing.close()
    playing.reopen()
    assert playing.turn.deadline == due


def take_over(cast, user):
    seating.join(cast.seat(1), user)


def test_fault_26_a_replacement_gets_at_least_an_hour_and_everybody_is_told(playing, time_machine):
    time_machine.move_to(playing.turn.deadline - HOUR / 12, tick=False)
    leaving.replace(playing.seat(1), "player", False, playing.gm.user)
    take_over(playing, account("newcomer"))
    assert (
        playing.turn.deadline == timezone.now() + HOUR == playing.game.acts.filter(public=True).last().until
    )


def test_fault_26_a_replacement_with_time_enough_moves_no_deadline(playing):
    due = playing.turn.deadline
    leaving.replace(playing.seat(1), "player", False, playing.gm.user)
    take_over(playing, account("newcomer"))
    assert playing.turn.deadline == due


def test_fault_26_leaving_a_seat_and_retaking_it_buys_nothing(playing, time_machine):
    playing.play()
    due = playing.turn.deadline
    time_machine.move_to(due - HOUR / 12, tick=False)
    leaving.resign(playing.seat(1), playing.player.user)
    take_over(playing, playing.player.user)
    assert playing.turn.deadline == due
    assert [place.missed for place in playing.gm.get(playing.url).response.context["places"]] == [1, 1]
