"""Copies of the embedded database."""

import os
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

SPARE_BYTES = 200 * 10**6


def database() -> Path:
    return Path(connection.settings_dict["NAME"])


def folder() -> Path:
    return database().with_name("backups")


class Backup(NamedTuple):
    at: datetime
    name: str


def listed(*folders: Path) -> list[Backup]:
    """The newest first."""
    paths = (path for each in folders for path in each.glob("*.sqlite3") if path.is_file())
    found = (Backup(datetime.fromtimestamp(path.stat().st_mtime, UTC), path.name) for path in paths)
    return sorted(found, reverse=True)


def has_room() -> bool:
    """Whether a copy would leave the games room to go on."""
    size = sum(path.stat().st_size for path in (database(), Path(f"{database()}-wal")) if path.exists())
    return shutil.disk_usage(folder() if folder().exists() else database().parent).free > size + SPARE_BYTES


def check_room() -> None:
    if not has_room():
        raise CommandError(f"It would leave less than {SPARE_BYTES // 10**6} MB free on the disk.")


def new_path(within: Path | None = None, note: str = "") -> Path:
    within = within or folder()
    stem = f"db-{timezone.now():%Y%m%d-%H%M%S}{note}"
    paths = (within / f"{stem}{f'-{number}' if number > 1 else ''}.sqlite3" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def copy_to(target: Path) -> None:
    """The database as it was at one moment. No writer has to wait, and the file appears only once whole."""
    if os.path.lexists(target):
        raise CommandError(f"{target} exists already. Name another file.")
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix="unfinished-") as scratch:
            copy = Path(scratch, "copy")
            copy.touch(mode=0o600)
            _copy(copy)
            copy.replace(target)
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise CommandError(f"Cannot copy {database()} to {target}: {reason}.") from None


def _copy(target: Path) -> None:
    with closing(sqlite3.connect(database(), timeout=20)) as source, closing(sqlite3.connect(target)) as copy:
        source.backup(copy)
        # Without WAL the copy stays one file, and can be read from a read-only disk.
        copy.execute("PRAGMA journal_mode=DELETE")


def before_migration(plan: Sequence[object] = (), **_details: Any) -> None:
    """If the copy fails, the migration does not start."""
    if plan and connection.vendor == "sqlite" and _has_accounts():
        target = new_path(note="-before-migration")
        copy_to(target)
        print(f"The database is about to be migrated. It was first copied to {target}", file=sys.stderr)


def _has_accounts() -> bool:
    # Asked in SQL, since the tables are not yet those of the models.
    if "gm_user" not in connection.introspection.table_names():
        return False
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM gm_user LIMIT 1")
        return cursor.fetchone() is not None
