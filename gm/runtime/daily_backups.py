"""A backup for each day on which `serve` runs, in a folder of their own."""

import logging
import shutil
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from django.db import connection
from django.utils import timezone

from gm.models import User
from gm.runtime import backups

logger = logging.getLogger(__name__)

NOTE = "-daily"
#: Counted among those that have a backup, so that a month with the laptop shut costs none.
DAYS, WEEKS, MONTHS = 7, 4, 6
_POLL_SECONDS, _RETRY_SECONDS = 60, 3600


def folder() -> Path:
    return backups.folder() / "daily"


def run() -> None:
    while connection.vendor == "sqlite":
        time.sleep(_POLL_SECONDS)
        try:
            keep()
        except Exception as error:
            logger.warning("No daily backup was made. %s", error)
            time.sleep(_RETRY_SECONDS)


def keep() -> None:
    """Old ones go only after a new one is whole."""
    if timezone.now().date() in {at.date() for at in _made()} or not User.objects.exists():
        return
    # Left by a server that was stopped in the middle of a copy.
    for unfinished in folder().glob("unfinished-*"):
        shutil.rmtree(unfinished, ignore_errors=True)
    backups.check_room()
    backups.copy_to(backups.new_path(folder(), NOTE))
    # One from the future was made under a wrong clock, or shows that the clock is wrong now.
    made = {at: path for at, path in _made().items() if at <= timezone.now()}
    for at in made.keys() - worth_keeping(made):
        made[at].unlink()


def _made() -> dict[datetime, Path]:
    """Only under the very name that is given here. A file that a person named or renamed is his."""
    found = {}
    for path in folder().glob("*.sqlite3"):
        with suppress(ValueError):
            found[datetime.strptime(path.stem, f"db-%Y%m%d-%H%M%S{NOTE}").replace(tzinfo=UTC)] = path
    return found


def worth_keeping(moments: Iterable[datetime]) -> set[datetime]:
    newest_first = sorted(moments, reverse=True)

    def first_of_each(period: Callable[[datetime], object], most: int) -> list[datetime]:
        return list({period(at): at for at in newest_first}.values())[:most]

    return {
        *newest_first[:DAYS],
        *first_of_each(lambda at: at.isocalendar()[:2], WEEKS),
        *first_of_each(lambda at: (at.year, at.month), MONTHS),
    }
