"""Telling a full disk from other failures."""

import errno
import shutil
import sqlite3
import time
from pathlib import Path

from django.db import connection

#: With less than this free, SQLite's next checkpoint or a large turn may fail.
_LEAST_FREE = 5_000_000
#: A failed write counts for so many seconds. Free space says nothing of a quota or of PostgreSQL's disk.
_REMEMBERED = 60
_POSTGRES_DISK_FULL = "53100"

_failed_at = float("-inf")


def note(error: BaseException | None) -> bool:
    """Whether the error comes from a full disk, which `is_full` then remembers."""
    global _failed_at
    while error and not _says_full(error):
        error = error.__cause__ or error.__context__
    if error:
        _failed_at = time.monotonic()
    return error is not None


def _says_full(error: BaseException) -> bool:
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(error, "sqlstate", None) == _POSTGRES_DISK_FULL
    )


def is_full() -> bool:
    if time.monotonic() - _failed_at < _REMEMBERED:
        return True
    on_disk = connection.vendor == "sqlite"
    return on_disk and shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free < _LEAST_FREE
