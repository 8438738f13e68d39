"""The workers' tasks. The database says what is due; a task only wakes the work up."""

from typing import Any

from celery.signals import task_postrun, task_prerun
from django.db import close_old_connections

from gm.celery import app
from gm.runtime import heartbeat
from gm.runtime.queue import RESOLVE_TURN, ROLL_CALL
from gm.settings import live
from gm.turns import resolving


@app.task(name=RESOLVE_TURN)
def resolve_turn(turn_id: int) -> None:
    resolving.advance(turn_id)


@app.task(name=ROLL_CALL)
def roll_call() -> None:
    heartbeat.stamp(heartbeat.WORKER)


@task_prerun.connect
@task_postrun.connect
def _drop_broken_connection(task: Any, **_details: Any) -> None:
    """Done around each task as around a request, so that a worker outlives a restart of the database."""
    if not task.request.is_eager:
        close_old_connections()
        live.refresh()
