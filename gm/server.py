"""The whole site in one process: waitress, a Celery worker and beat."""

import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery.beat import EmbeddedService
from celery.worker import state
from django.conf import settings
from django.core.management import CommandError
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from gm.celery import app

LOOPBACK = "127.0.0.1"


def listen(host: str) -> socket.socket:
    """Take the port first, so that a second start fails before it touches the first one's data."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, settings.PORT), family=family)
    except OSError as error:
        advice = "Set PORT to use another port."
        raise CommandError(f"Cannot listen on {host}:{settings.PORT}: {error.strerror}. {advice}") from None


def run(listener: socket.socket) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server = create_server(get_wsgi_application(), sockets=[listener], threads=8)
    with _celery():
        server.run()


@contextmanager
def _celery() -> Iterator[None]:
    # Beat's first sweep picks up whatever was in the queue when the last process ended.
    controller: Any = app.WorkController
    worker = controller(pool_cls="solo", concurrency=1, use_eventloop=False, without_heartbeat=True)
    working = threading.Thread(target=worker.start, name="worker", daemon=True)
    working.start()
    beat: Any = EmbeddedService(app, thread=True)
    beat.start()
    try:
        yield
    finally:
        # A warm stop: the running task finishes first.
        state.should_stop = 0  # type: ignore[assignment]
        working.join(timeout=10)
