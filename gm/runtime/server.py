"""The whole site in one process: waitress, a Celery worker, beat and the courier."""

import errno
import logging
import signal
import socket
import threading
import time
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.utils.module_loading import import_string
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server

from gm.notifications import delivery
from gm.runtime import daily_backups, embedded
from gm.settings import live
from gm.telegram import polling
from gm.web.views.errors import MAX_REQUEST

logger = logging.getLogger(__name__)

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
    channels: dict[int, Any] = {}
    # X-Forwarded-For is left for `client_address` to judge, as it is under gunicorn.
    server = _server(listener, channels, clear_untrusted_proxy_headers=False)
    local = _LocalNetwork(server, channels)
    with embedded.celery():
        threading.Thread(target=delivery.run, args=[threading.Event()], name="courier", daemon=True).start()
        threading.Thread(target=daily_backups.run, name="backups", daemon=True).start()
        polling.start(threading.Event())
        try:
            while True:
                local.follow()
                wasyncore.loop(timeout=1, map=channels, count=1)
        except KeyboardInterrupt:
            local.close()
            server.task_dispatcher.shutdown()


def _server(listener: socket.socket, channels: dict[int, Any], **options: Any) -> Any:
    server: Any = create_server(
        import_string("gm.wsgi.application"),
        map=channels,
        sockets=[listener],
        threads=8,
        connection_limit=CONNECTIONS,
        max_request_body_size=MAX_REQUEST,
        **options,
    )
    server.channel_class = _Connection
    return server


class _LocalNetwork:
    """A second listener, on this machine's address in the local network and on no other."""

    def __init__(self, main: Any, channels: dict[int, Any]) -> None:
        self.main, self.channels = main, channels
        self.server: Any = None
        self.address, self.due = "", 0.0

    def follow(self) -> None:
        if time.monotonic() < self.due:
            return
        self.due = time.monotonic() + 1
        live.refresh()
        covered = self.main.effective_host in ("0.0.0.0", settings.LOCAL_ADDRESS)
        wanted = "" if covered else settings.LOCAL_ADDRESS
        if wanted != self.address:
            self.close()
            if wanted:
                self._open(wanted)

    def _open(self, address: str) -> None:
        try:
            listener = socket.create_server((address, settings.PORT))
        except OSError as error:
            logger.warning("Cannot listen on %s:%s: %s.", address, settings.PORT, error.strerror)
            self.due += 30
            return
        # No proxy stands before this one, whatever PROXY_COUNT says.
        self.server = _server(listener, self.channels, clear_untrusted_proxy_headers=True)
        # The limit on connections is for both together.
        self.server.active_channels = self.main.active_channels
        self.address = address

    def close(self) -> None:
        if self.server:
            self.server.task_dispatcher.shutdown()
            for channel in self.main.active_channels.values():
                channel.will_close |= channel.server is self.server
            self.server.close()
        self.server, self.address = None, ""
