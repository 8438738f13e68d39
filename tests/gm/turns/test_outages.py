"""No player loses time to a site that sleeps, a web server that is down or a clock that is wrong."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from gm.runtime import disk, heartbeat
from gm.turns.locking import Conflict
from tests.support.cast import run_sweep

pytestmark = pytest.mark.game("toy")

HOUR, MINUTE = timedelta(hours=1), timedelta(minutes=1)


class Site:
    """With a turn of 24 hours that has just opened."""

    def __init__(self, cast, time_machine):
        self.cast, self.clock = cast, time_machine
        self.due = cast.turn.deadline
        self.wakes()

    def wakes(self):
        heartbeat.stamp_web()
        run_sweep()

    def sleeps(self, time):
        self.clock.shift(time)
        self.wakes()

    def runs(self, time):
        self.clock.shift(time)
        heartbeat.stamp(heartbeat.SWEEP)
        self.wakes()

    @property
    def left(self):
        return self.cast.turn.deadline - timezone.now()

    @property
    def announced(self):
        return [(act.code, act.until) for act in self.cast.game.acts.filter(public=True)]


@pytest.fixture
def site(cast, time_machine):
    time_machine.move_to(datetime.now(UTC), tick=False)
    cast.change(turn_hours=24)
    cast.begin()
    return Site(cast, time_machine)


@pytest.mark.parametrize(
    ("up", "down", "left"),
    [
        (0 * HOUR, 24 * HOUR - MINUTE, 6 * HOUR),
        (0 * HOUR, 30 * HOUR, 24 * HOUR),
        (12 * HOUR, 8 * HOUR, 6 * HOUR),
        (20 * HOUR, 2 * HOUR, 4 * HOUR),
        (24 * HOUR - 10 * MINUTE, 5 * MINUTE, HOUR),
        (24 * HOUR - 10 * MINUTE, 9 * HOUR, HOUR),
    ],
)
def test_a_turn_gets_back_what_it_lost_of_its_last_hours_and_has_an_hour_at_least(site, up, down, left):
    site.runs(up)
    site.sleeps(down)
    run_sweep()
    assert (site.left, site.announced) == (left, [("outage", timezone.now() + left)])


def test_a_night_long_before_the_deadline_moves_nothing(site):
    site.runs(2 * HOUR)
    site.sleeps(8 * HOUR)
    assert (site.cast.turn.deadline, site.announced) == (site.due, [])


@pytest.mark.parametrize(("awake", "nights"), [(16, 1), (8, 2), (4, 3), (2, 4)])
def test_a_host_who_sleeps_every_night_sees_the_turn_close(site, awake, nights):
    for _ in range(nights):
        site.runs(awake * HOUR)
        assert site.cast.turn.status == "open"
        site.sleeps((24 - awake) * HOUR)
    site.runs(awake * HOUR)
    assert site.cast.turn.status == "review"


@pytest.mark.game("death-note")
def test_a_save_just_after_waking_is_taken_before_any_sweep(site):
    form = site.cast.form("gather")
    site.clock.shift(30 * HOUR)
    assert not form.send(by=site.cast.codes("analyst")).alerts
    site.wakes()
    assert (site.cast.turn.status, len(site.cast.saved().content["orders"])) == ("open", 1)


def test_without_an_outage_a_late_save_is_refused_before_any_sweep(site):
    site.runs(24 * HOUR - MINUTE)
    site.clock.shift(MINUTE)
    with pytest.raises(Conflict):
        site.cast.order(1)


@pytest.mark.parametrize("before", [3 * HOUR, MINUTE / 6])
def test_while_only_the_web_server_is_down_nothing_closes_and_the_time_comes_back(site, before):
    site.runs(24 * HOUR - before)
    for step in (MINUTE, MINUTE, MINUTE, 5 * HOUR):
        site.clock.shift(step)
        run_sweep()
        assert site.cast.turn.status == "open"
    site.wakes()
    assert site.left == max(before, HOUR)


def test_the_web_server_holds_up_no_deadline_that_it_lives_to_see(site):
    site.runs(24 * HOUR - MINUTE / 60)
    site.sleeps(MINUTE / 60)
    assert site.cast.turn.status == "review"


def test_a_full_disk_is_an_outage(site, monkeypatch):
    site.runs(22 * HOUR)
    with monkeypatch.context() as full:
        full.setattr(disk, "is_full", lambda: True)
        site.sleeps(3 * HOUR)
    site.wakes()
    assert site.left == 2 * HOUR


def test_a_clock_that_ran_ahead_and_was_corrected_takes_no_time_and_hides_no_outage(site):
    site.runs(4 * HOUR)
    site.sleeps(400 * 24 * HOUR)
    site.runs(HOUR)
    site.sleeps(-400 * 24 * HOUR)
    assert (site.cast.turn.deadline, site.announced[-1]) == (site.due, ("clock", site.due))
    site.sleeps(40 * HOUR)
    assert site.left == 19 * HOUR


def test_a_turn_that_opened_by_a_fast_clock_keeps_its_length(site):
    site.sleeps(400 * 24 * HOUR)
    site.cast.play()
    site.runs(HOUR)
    site.sleeps(-400 * 24 * HOUR)
    assert site.left == 23 * HOUR


def test_a_clock_that_fell_behind_and_was_corrected_takes_no_time(site):
    site.runs(4 * HOUR)
    site.sleeps(-400 * 24 * HOUR)
    site.sleeps(400 * 24 * HOUR)
    assert site.cast.turn.deadline == site.due
