"""The whole site in one process: waitress, a Celery worker, beat and the courier."""

import errno
import signal
import socket
import threading
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.utils.module_loading import import_string
from waitress.channel import HTTPChannel
from waitress.server import create_server

from gm.notifications import delivery
from gm.runtime import embedded
from gm.web.views.errors import MAX_REQUEST

LOOPBACK = "127.0.0.1"
#: With the database's files, this stays under the 256 that macOS lets a process have open.
CONNECTIONS = 180


class _Connection(HTTPChannel):
    """Makes room for itself. A browser keeps six open for minutes, and opens another if it finds one shut."""

    def __init__(self, server: Any, *args: Any, **kwargs: Any) -> None:
        waiting = [each for each in server.active_channels.values() if not each.requests]
        if waiting and len(server.active_channels) >= CONNECTIONS - 10:
            min(waiting, key=lambda each: each.last_activity).handle_close()
        super().__init__(server, *args, **kwargs)


def listen(host: str) -> socket.socket:
    """Take the port first, so that a second start fails before it touches the first one's data."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, settings.PORT), family=family)
    except OSError as error:
        about_port = error.errno in (errno.EADDRINUSE, errno.EACCES)
        advice = "Set PORT to use another port." if about_port else "Check the address given as --host."
        reason = (error.strerror or "").partition(" (")[0]
        raise CommandError(f"Cannot listen on {host}:{settings.PORT}: {reason}. {advice}") from None


def migrate() -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        on_disk = connection.vendor == "sqlite"
        where = connection.settings_dict["NAME"] if on_disk else "that DATABASE_URL names"
        raise CommandError(f"Cannot use the database {where}: {error}") from None


def run(listener: socket.socket) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, signal.default_int_handler)
    # X-Forwarded-For is left for `client_address` to judge, as it is under gunicorn.
    server: Any = create_server(
        import_string("gm.wsgi.application"),
        sockets=[listener],
        threads=8,
        clear_untrusted_proxy_headers=False,
        connection_limit=CONNECTIONS,
        max_request_body_size=MAX_REQUEST,
    )
    server.channel_class = _Connection
    with embedded.celery():
        threading.Thread(target=delivery.run, args=[threading.Event()], name="courier", daemon=True).start()
        server.run()
