"""Beat's one job: find all work that is due, including work whose task was lost."""

import logging

from gm.celery import app
from gm.services import clock, notices, resolving
from gm.tasks import wake

logger = logging.getLogger(__name__)


@app.task(name="gm.sweep")
def sweep() -> None:
    for turn_id in resolving.claimable().values_list("pk", flat=True):
        wake(turn_id)
    down = clock.down_since()
    for turn in clock.overdue():
        try:
            clock.run_out(turn, down)
        except Exception:
            # One broken game must not hold up the others.
            logger.exception("Could not close turn %s.", turn.pk)
    # Only now, so that a crash half-way leaves the outage on record.
    clock.beat()
    notices.sweep()
