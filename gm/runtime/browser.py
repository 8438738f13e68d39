"""Showing the site in the browser of the machine that runs it."""

import os
import sys
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

from django.conf import settings

from gm.runtime.server import LOOPBACK


def is_at_hand() -> bool:
    """Whether a person at a desktop started this, and not a service, a container or a script."""
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        return False
    # Without a desktop, a text browser would take over the terminal.
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def address(link: str | None, host: str = LOOPBACK) -> str:
    """Of that link or the home page. On loopback if the site listens there, since a tunnel may be down."""
    on_loopback = host in (LOOPBACK, "localhost", "0.0.0.0")
    site = f"http://{LOOPBACK}:{settings.PORT}" if on_loopback else settings.BASE_URL
    return site + urlsplit(link or "/").path


def site_is_running() -> bool:
    """Another program on the same port does not count."""
    try:
        with closing(HTTPConnection(LOOPBACK, settings.PORT, timeout=10)) as connection:
            connection.request("GET", "/healthz")
            return b'"sweep_age_s"' in connection.getresponse().read(1000)
    except (OSError, HTTPException):
        return False
