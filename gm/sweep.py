"""Beat's one job: find all work that is due, including work whose task was lost."""

import logging

from gm.celery import app
from gm.services import closing, notices, resolving
from gm.tasks import wake

logger = logging.getLogger(__name__)


@app.task(name="gm.sweep")
def sweep() -> None:
    for turn_id in resolving.claimable().values_list("pk", flat=True):
        wake(turn_id)
    for turn in closing.overdue():
        try:
            closing.close_if_overdue(turn)
        except Exception:
            # One broken game must not hold up the others.
            logger.exception("Could not close turn %s.", turn.pk)
    notices.sweep()
