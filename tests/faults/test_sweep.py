"""What the sweep and /healthz do about faults, where it takes no server to show it."""

from datetime import timedelta

import pytest
from django import db
from django.conf import settings
from django.utils import timezone
from kombu.exceptions import OperationalError

from gm import tasks
from gm.models.clock import OUTAGE
from gm.models.turns import MAX_ATTEMPTS
from gm.runtime import heartbeat, queue
from gm.runtime.heartbeat import SWEEP, WORKER
from gm.turns import outages, resolving
from tests.support.cast import run_sweep

pytestmark = pytest.mark.game("toy")

SECOND = timedelta(seconds=1)


@pytest.fixture
def time_machine(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return time_machine


@pytest.fixture
def no_workers(monkeypatch, lost_tasks):
    lost_tasks()
    monkeypatch.setattr(tasks.roll_call, "delay", lambda: None)


def health(client, query=""):
    reply = client.get(f"/healthz{query}")
    return reply.status_code, reply.json()


def test_before_any_sweep_only_the_monitors_check_fails(db, client):
    assert health(client) == (200, {"ok": True, "database": True, "sweep_age_s": None})
    assert health(client, "?sweep") == (503, {"ok": False, "database": True, "sweep_age_s": None})


@pytest.mark.parametrize("alive", [SWEEP, WORKER])
def test_the_sweep_grows_old_if_either_beat_or_the_workers_stop(db, client, time_machine, alive):
    run_sweep()
    time_machine.shift(OUTAGE)
    heartbeat.stamp(alive)
    assert health(client, "?sweep") == (200, {"ok": True, "database": True, "sweep_age_s": 120})
    time_machine.shift(SECOND)
    assert health(client, "?sweep") == (503, {"ok": False, "database": True, "sweep_age_s": 121})
    assert health(client) == (200, {"ok": True, "database": True, "sweep_age_s": 121})


def test_a_task_is_ended_before_its_lease():
    assert settings.CELERY_TASK_SOFT_TIME_LIMIT < settings.CELERY_TASK_TIME_LIMIT < resolving.LEASE / SECOND


def test_a_queue_that_has_just_failed_is_not_tried_for_each_turn(monkeypatch):
    tried = []

    def frozen(turn_id):
        tried.append(turn_id)
        raise OperationalError

    monkeypatch.setattr(queue, "_down_until", 0.0)
    monkeypatch.setattr(tasks.resolve_turn, "delay", frozen)
    for turn_id in range(3):
        queue.send(queue.RESOLVE_TURN, turn_id)
    assert tried == [0]


def test_time_lost_to_an_outage_is_given_back_although_the_database_fails_again(
    playing, time_machine, monkeypatch
):
    def fail(*args):
        raise db.OperationalError

    run_sweep()
    time_machine.shift(timedelta(hours=50))
    with monkeypatch.context() as patched:
        patched.setattr(outages, "make_up", fail)
        run_sweep()
    run_sweep()
    assert playing.turn.takes_orders


def test_workers_that_start_with_beat_are_not_reported_missing(playing, no_workers, time_machine):
    run_sweep()
    playing.close()
    run_sweep()
    assert not playing.turn.stuck
    time_machine.shift(2 * OUTAGE)
    run_sweep()
    assert not playing.turn.stuck
    run_sweep()
    assert playing.turn.stuck


def test_a_turn_that_waited_for_a_worker_keeps_its_count_of_tries(playing, no_workers, time_machine):
    playing.close()
    playing.game.turns.filter(status="closed").update(attempts=MAX_ATTEMPTS - 1)
    time_machine.shift(OUTAGE)
    failures = playing.gm.user.notices.filter(cause="failed")
    run_sweep()
    assert (playing.turn.stuck, failures.count()) == (True, 1)
    heartbeat.stamp(WORKER)
    run_sweep()
    assert (playing.turn.attempts, failures.count()) == (MAX_ATTEMPTS - 1, 0)
