"""The task that resolves a turn. The database says what is due; a task only wakes the work up."""

import logging

from django.db import transaction
from kombu.exceptions import OperationalError

from gm.celery import app
from gm.services import resolving

logger = logging.getLogger(__name__)


@app.task(name="gm.resolve_turn")
def resolve_turn(turn_id: int) -> None:
    resolving.advance(turn_id)


def wake(turn_id: int) -> None:
    """Queue the turn once the running transaction has committed."""
    transaction.on_commit(lambda: _send(turn_id))


def _send(turn_id: int) -> None:
    try:
        resolve_turn.delay(turn_id)
    except OperationalError as error:
        logger.warning("The queue is down (%s); the next sweep will find turn %s.", error, turn_id)
