"""Sending tasks. They are named and not imported, since a task's own work may send one."""

import logging
import time
from typing import Any

from django.conf import settings
from django.db import transaction
from kombu.exceptions import OperationalError

from gm.celery import app

logger = logging.getLogger(__name__)

RESOLVE_TURN, ROLL_CALL = "gm.resolve_turn", "gm.roll_call"

#: After a failure this process leaves the queue alone until then. Each try at a frozen Redis takes seconds.
_down_until = 0.0


def wake(turn_id: int) -> None:
    """Queue the turn once the running transaction has committed."""
    transaction.on_commit(lambda: send(RESOLVE_TURN, turn_id))


def send(task: str, *args: int) -> None:
    """Unless the queue is down: a later sweep will send it then."""
    if time.monotonic() >= _down_until:
        try:
            app.tasks[task].delay(*args)
        except OperationalError as error:
            _went_down(error)


def empty_queues() -> set[str]:
    """The queues in which no task waits; none if the queue is down."""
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
