"""Data folders made from the stored dumps, which is also seconds quicker than migrating from nothing."""

import sqlite3
from contextlib import closing

from tests.support.paths import FIXTURES
from tests.support.servers import environment

LATEST = "site-8.sql"


def site_from(dump, folder, **env):
    """Returns the environment that runs it."""
    folder.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder / "db.sqlite3")) as database:
        database.executescript((FIXTURES / dump).read_text("utf-8"))
    return environment(folder, **env)


def empty_site(folder):
    """With tables, but no account or game. Returns the folder."""
    site_from(LATEST, folder)
    tables = ask(folder / "db.sqlite3", "SELECT name FROM sqlite_master WHERE type = 'table'")
    with closing(sqlite3.connect(folder / "db.sqlite3")) as database, database:
        for (table,) in tables:
            if table.startswith(("gm_", "factions_", "mafia_", "django_session")):
                database.execute(f"DELETE FROM {table}")
    return folder


def ask(database, query):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(query).fetchall()
