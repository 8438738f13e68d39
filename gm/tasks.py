"""The workers' tasks. The database says what is due; a task only wakes the work up."""

import logging
import time
from typing import Any

from celery.signals import task_postrun, task_prerun
from django.conf import settings
from django.db import close_old_connections, transaction
from kombu.exceptions import OperationalError

from gm.celery import app
from gm.services import heartbeat, resolving

logger = logging.getLogger(__name__)

#: After a failure this process leaves the queue alone until then. Each try at a frozen Redis takes seconds.
_down_until = 0.0


@app.task(name="gm.resolve_turn")
def resolve_turn(turn_id: int) -> None:
    resolving.advance(turn_id)


@app.task(name="gm.roll_call")
def roll_call() -> None:
    heartbeat.stamp(heartbeat.WORKER)


@task_prerun.connect
@task_postrun.connect
def _drop_broken_connection(task: Any, **_details: Any) -> None:
    """As Django does around a request, so that a worker outlives a restart of the database."""
    if not task.request.is_eager:
        close_old_connections()


def wake(turn_id: int) -> None:
    """Queue the turn once the running transaction has committed."""
    transaction.on_commit(lambda: send(resolve_turn, turn_id))


def send(task: Any, *args: int) -> None:
    """Unless the queue is down: a later sweep will send it then."""
    if time.monotonic() >= _down_until:
        try:
            task.delay(*args)
        except OperationalError as error:
            _went_down(error)


def empty_queues() -> set[str]:
    """Those in which no task waits; none if the queue is down."""
    global _down_until
    with app.connection_for_write() as broker:
        faults: Any = (OperationalError, *broker.connection_errors, *broker.channel_errors)
        try:
            channel: Any = broker.default_channel
            empty = {name for name in app.amqp.queues if not channel.queue_declare(name).message_count}
        except faults as error:
            _went_down(error)
            return set()
    _down_until = 0.0
    return empty


def _went_down(error: Exception) -> None:
    global _down_until
    _down_until = time.monotonic() + settings.SWEEP_SECONDS
    logger.warning("The queue is down (%s); closed turns wait for it.", error)
