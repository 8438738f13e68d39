import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.core.management import CommandError
from django.db import connection

from gm.runtime import backups, daily_backups
from tests.support.client import CSRF

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite is backed up")

START = datetime(2027, 1, 4, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch, owner):
    with closing(sqlite3.connect(tmp_path / "db.sqlite3")) as small:
        small.execute("CREATE TABLE games (title)")
    monkeypatch.setattr(backups, "database", lambda: tmp_path / "db.sqlite3")


def run_on(*days):
    for day in days:
        with time_machine.travel(START + timedelta(days=day), tick=False):
            daily_backups.keep()
    return sorted(path.name[7:11] for path in daily_backups.folder().glob("db-*-daily.sqlite3"))


def test_one_is_made_a_day_and_the_old_are_thinned():
    assert run_on(0, 0.1) == ["0104"]
    week = [f"030{day}" for day in range(2, 9)]
    assert run_on(*range(1, 64)) == ["0104", "0201", "0215", "0222", "0301", *week]


def test_a_laptop_that_was_shut_for_a_year_loses_none():
    assert run_on(0, 1, 2, 400) == ["0104", "0105", "0106", "0208"]


def test_what_a_person_made_or_renamed_stays(owner):
    page = owner.post("/site/", {CSRF: owner.token(), "part": "backups"})
    (made,) = backups.folder().iterdir()
    assert made.name in page.text
    run_on(0, 1)
    renamed = sorted(daily_backups.folder().iterdir())[1].rename(daily_backups.folder() / "db-mine.sqlite3")
    run_on(*range(2, 12))
    assert made.exists() and renamed.exists()


def test_none_is_made_or_thinned_that_would_fill_the_disk(owner, monkeypatch):
    before = run_on(0)
    monkeypatch.setattr(backups, "SPARE_BYTES", 10**18)
    with pytest.raises(CommandError):
        run_on(1)
    page = owner.post("/site/", {CSRF: owner.token(), "part": "backups"})
    assert "No backup was made" in page.text and "nearly full" in page.text
    assert (run_on(), list(backups.folder().glob("*.sqlite3"))) == (before, [])
