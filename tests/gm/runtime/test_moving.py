"""Moving a site to PostgreSQL, backing it up there and restoring it, by the commands of docs/data.md."""

import json
import os
import re
import shutil
import sqlite3
import sys
from contextlib import closing
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest

from tests.support.hosting.backends import POSTGRES_PASSWORD, create_database, postgres
from tests.support.hosting.outside import manage, run
from tests.support.hosting.sites import LATEST, ask, site_from
from tests.support.paths import ROOT
from tests.support.servers import environment, require

pytestmark = pytest.mark.slow


BACK_UP, RESTORE, MOVE = re.findall("```sh\n(.*?)```", (ROOT / "docs/data.md").read_text(), re.S)
#: Runs here what a container would run. Nothing has to be started or stopped.
NO_DOCKER = """docker() {
    case "$2 $3 $4" in
        "exec -T "*) shift 4; "$@" ;;
        "run --rm -T") shift 5; "$@" ;;
        stop* | up*) ;;
        *) return 1 ;;
    esac
}
"""
NUMBERS = count()


@pytest.fixture(scope="module")
def port():
    with postgres() as port:
        yield port


def on_postgres(folder, port, name=None):
    """The environment of a site on a new database."""
    create_database(port, name := name or f"site_{next(NUMBERS)}")
    programs = [Path(sys.executable).parent, Path(require("initdb")).resolve().parent, os.environ["PATH"]]
    login = {"PGHOST": "127.0.0.1", "PGPORT": port, "PGPASSWORD": POSTGRES_PASSWORD}
    url = f"postgres://gm@127.0.0.1:{port}/{name}"
    return environment(folder, DATABASE_URL=url, PATH=os.pathsep.join(map(str, programs)), **login)


def sql(env, query):
    with psycopg.connect(env["DATABASE_URL"], password=POSTGRES_PASSWORD) as connection:
        cursor = connection.execute(query)
        return cursor.fetchall() if cursor.description else None


def tables(env):
    return [name for (name,) in sql(env, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")]


def shell(script, env):
    return run(["bash", "-c", NO_DOCKER + script], env)


def inside(env, *steps):
    done = run([sys.executable, "-m", "tests.support.hosting.inside", *steps], env)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def refusal(env):
    done = manage(env, "move_to_postgres")
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    return done.stderr


@pytest.fixture(scope="module")
def moved(port, tmp_path_factory):
    old, backup, new = (tmp_path_factory.mktemp(name) for name in ("old", "backup", "new"))
    on_sqlite = site_from(LATEST, old)
    before = inside(on_sqlite, "fill", "rows", "exports")
    assert manage(on_sqlite, "backup", str(backup / "db.sqlite3")).returncode == 0
    shutil.copy(old / "secret_key", backup)
    before |= inside(on_sqlite, "play")
    env = on_postgres(new, port, "gm")
    # A new site has been started on it, and has left a set-up link.
    assert "/set-up/" in manage(env, "prepare").stdout
    done = shell(MOVE, env | {"backup": str(backup)})
    assert done.returncode == 0, done.stderr
    after = inside(env | {"SESSION": before["fill"]}, "rows", "exports", "home", "play")
    return SimpleNamespace(env=env, before=before, after=after, said=done.stdout)


def test_every_row_arrives_exactly(moved):
    assert moved.after["rows"] == moved.before["rows"]
    filled = {table for table, rows in moved.after["rows"].items() if rows}
    assert filled >= {"gm_token", "gm_game_co_gms", "django_session", "factions_lead", "gm_ruling"}
    assert filled >= {"gm_chatseat", "gm_application", "mafia_papergame", "mafia_clubplayer"}
    assert '"shelved": true' in "".join(moved.after["rows"]["gm_seat"])
    assert "Accounts: 12. Games: 4." in moved.said


def test_the_games_export_as_they_did_and_play_on_as_they_would_have(moved):
    assert moved.after["exports"] == moved.before["exports"]
    assert moved.after["play"] == moved.before["play"]
    assert {slug: result[0] for slug, result in moved.after["play"].items()} == {
        "friday": 1,
        "harbour": 1,
        "letters": 1,
    }


def test_the_gm_is_still_signed_in(moved):
    assert "/games/harbour/" in moved.after["home"]


def test_a_database_with_accounts_is_refused(moved, tmp_path):
    site_from(LATEST, tmp_path)
    assert "not empty: it has accounts" in refusal(moved.env | {"DATA_DIR": str(tmp_path)})
    assert sql(moved.env, "SELECT count(*) FROM gm_game") == [(4,)]


def test_a_backup_is_restored_with_its_key_and_a_damaged_one_replaces_nothing(moved, tmp_path):
    def contents():
        rows = {
            table: sorted(sql(env, f"SELECT t::text FROM {table} t")) for table in ("gm_draft", "gm_game")
        }
        return rows, sorted(tables(env)), key.read_text()

    env, key = moved.env | {"HOME": str(tmp_path)}, Path(moved.env["DATA_DIR"], "secret_key")
    assert shell(BACK_UP, env).returncode == 0
    [backup], saved = tmp_path.iterdir(), contents()
    # As an upgrade would leave it, with a table that the backup does not know.
    sql(env, "UPDATE gm_game SET title = 'Later'; CREATE TABLE later (game bigint REFERENCES gm_game)")
    key.write_text("another key")
    later, cut = contents(), shutil.copytree(backup, tmp_path / "cut")
    (cut / "gm.dump").write_bytes((backup / "gm.dump").read_bytes()[:-2000])

    assert shell(RESTORE, env | {"backup": str(cut)}).returncode == 1
    assert contents() == later
    assert shell(RESTORE, env | {"backup": str(backup)}).returncode == 0
    assert contents() == saved


def test_a_site_that_is_running_is_not_moved(port, tmp_path):
    site_from(LATEST, tmp_path)
    with closing(sqlite3.connect(tmp_path / "db.sqlite3")) as idle:
        idle.executescript("PRAGMA journal_mode=WAL; SELECT * FROM gm_game")
        assert "Stop the site first" in refusal(on_postgres(tmp_path, port))


# What SQLite keeps and PostgreSQL does not, and files that are not this version's sites.
FAULTS = (
    ("UPDATE gm_message SET text = 'a' || char(0)", "Cannot move the table gm_message"),
    ("UPDATE gm_game SET title = hex(zeroblob(50))", "Cannot move the table gm_game"),
    ("UPDATE gm_message SET game_id = 99", "(game_id)=(99)"),
    ("INSERT INTO django_migrations VALUES (999, 'gm', '9999_later', '2030-01-01')", "from a later version"),
    ("DROP TABLE django_migrations", "holds no site"),
)


@pytest.mark.parametrize(("fault", "reason"), FAULTS)
def test_a_move_that_fails_says_why_and_changes_neither_database(port, tmp_path, fault, reason):
    site_from(LATEST, tmp_path)
    ask(tmp_path / "db.sqlite3", fault)
    env, before = on_postgres(tmp_path, port), (tmp_path / "db.sqlite3").read_bytes()
    said = refusal(env)
    assert reason in said and "Nothing was moved" in said
    assert (tables(env), (tmp_path / "db.sqlite3").read_bytes() == before) == ([], True)
    assert {path.name for path in tmp_path.iterdir()} == {"db.sqlite3", "secret_key"}


def test_another_programs_database_is_refused(port, tmp_path):
    site_from(LATEST, tmp_path)
    sql(env := on_postgres(tmp_path, port), "CREATE TABLE recipes ()")
    assert "it has the table recipes" in refusal(env)
    assert tables(env) == ["recipes"]


@pytest.mark.parametrize("dump", ["site-1.sql", "site-4.sql"])
def test_an_older_versions_site_arrives_as_it_would_have_been_migrated(port, tmp_path, dump):
    on_sqlite, env = site_from(dump, tmp_path), on_postgres(tmp_path, port)
    assert manage(env, "move_to_postgres").returncode == 0
    assert manage(on_sqlite, "prepare").returncode == 0
    assert inside(env, "exports", "play") == inside(on_sqlite, "exports", "play")
