"""A Celery worker and beat as threads of the web server's process."""

import ctypes
import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery.beat import EmbeddedService
from celery.exceptions import SoftTimeLimitExceeded
from celery.signals import task_postrun, task_prerun
from django.conf import settings

from gm.celery import app

logger = logging.getLogger(__name__)


@contextmanager
def celery() -> Iterator[None]:
    watch = _Watch()
    task_prerun.connect(watch.begin, weak=False)
    task_postrun.connect(watch.end, weak=False)
    # Embedded, beat ignores the setting and would keep a schedule in files in the current folder.
    beat: Any = EmbeddedService(app, thread=True, scheduler_cls=settings.CELERY_BEAT_SCHEDULER)
    # Made here, since it sets up the process, logging included.
    worker = _new_worker()
    try:
        # Inside the try, since Ctrl-C can come when a task has begun and the web server has not.
        threading.Thread(target=_keep_working, args=[worker], name="worker", daemon=True).start()
        # Beat's first sweep picks up whatever was in the queue when the last process ended.
        beat.start()
        yield
    finally:
        # The running task finishes and no other starts. Celery's own warm stop idles for up to 4 s.
        watch.busy.acquire(timeout=10)


def _new_worker() -> Any:
    controller: Any = app.WorkController
    return controller(pool_cls="solo", concurrency=1, use_eventloop=False, without_heartbeat=True)


def _keep_working(worker: Any) -> None:
    """Celery stops at an error that it does not expect, and counts on a supervisor to start it again."""
    while True:
        worker.start()
        logger.error("The worker has stopped, and is started again.")
        time.sleep(1)
        worker = _new_worker()


class _Watch:
    """Over the running task. Celery keeps time limits only for tasks in processes of their own."""

    def __init__(self) -> None:
        self.busy = threading.RLock()

    def begin(self, **_details: Any) -> None:
        self.busy.acquire()
        self.over = threading.Event()
        threading.Thread(target=_interrupt, args=[threading.get_ident(), self.over], daemon=True).start()

    def end(self, **_details: Any) -> None:
        self.over.set()
        self.busy.release()


def _interrupt(thread: int, over: threading.Event) -> None:
    """Raises in that thread at its next line of Python, which is all that a game's rules are made of."""
    # Interrupt again and again, since a bot that fails is passed over, and the next may hang too.
    while not over.wait(settings.CELERY_TASK_SOFT_TIME_LIMIT):
        error = ctypes.py_object(SoftTimeLimitExceeded)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), error)
