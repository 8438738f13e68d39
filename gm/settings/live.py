"""Following the settings file while the site runs. Every process does so before each piece of work."""

import logging
import threading
import time
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from gm.settings import changeable

logger = logging.getLogger(__name__)

#: An unchanged file is read again so often, since the machine's address may have changed.
_SECONDS = 5

_lock = threading.Lock()
_seen: object = None
_due = 0.0
_fault = ""
#: Goes up with each change, for whoever keeps something that was made from the settings.
edition = 0


def path() -> Path:
    assert settings.SETTINGS_FILE, "Only a real site has a settings file."
    return settings.SETTINGS_FILE


def refresh(now: bool = False) -> None:
    global _seen, _due
    if not settings.SETTINGS_FILE:
        return
    with _lock:
        try:
            found: object = settings.SETTINGS_FILE.read_bytes()
        except OSError:
            found = None
        if now or found != _seen or time.monotonic() >= _due:
            _seen, _due = found, time.monotonic() + _SECONDS
            _apply()


def _apply() -> None:
    """A broken file changes nothing. The port is taken already, and so changes only at the next start."""
    global edition, _fault
    try:
        wanted = changeable.read(path(), PORT=str(settings.PORT))
    except ImproperlyConfigured as error:
        if str(error) != _fault:
            logger.error("%s The settings stay as they were.", error)
        _fault = str(error)
        return
    _fault = ""
    changed = {name: value for name, value in wanted.items() if getattr(settings, name) != value}
    for name, value in changed.items():
        setattr(settings, name, value)
    edition += bool(changed)
