"""What users have stored: old databases and exports, backups, and the commands that move a game."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from factions import store
from factions.rules import snapshot
from gm.accounts import api_tokens
from gm.archive import exporting, importing
from gm.archive.verify.checking import verify
from gm.contract.matching import fold
from gm.games import seating
from gm.models import Turn
from gm.turns import publishing, resolving
from gm.turns.closing import close_now
from tests.support.cast import account
from tests.support.client import Browser, crawl
from tests.support.factions.knowing import spelled
from tests.support.factions.positions import order
from tests.support.hosting.outside import links, manage
from tests.support.hosting.sites import ask, empty_site, site_from
from tests.support.paths import FIXTURES
from tests.support.servers import environment

pytestmark = pytest.mark.slow


EXPORT = FIXTURES / "game-1.json"


def as_today(path):
    """A stored export, with its notes filed under the subjects that match today."""
    file = importing.check_file(path.read_bytes())
    for seat in file.seats:
        for note in (seat.private or {}).get("notes", ()):
            note["subject"] = fold(note["subject"])
    return file


def test_the_first_releases_database_is_copied_and_migrated_and_its_game_plays_on(tmp_path, db):
    env, database = site_from("site-1.sql", tmp_path), tmp_path / "db.sqlite3"
    kept = ("gm_submission", "gm_draft", "gm_report", "gm_message", "factions_lead", "factions_note")
    counts = "SELECT " + ", ".join(f"(SELECT count(*) FROM {table})" for table in kept)
    before, logs = ask(database, counts), ask(database, "SELECT log FROM gm_draft ORDER BY id")

    done = manage(env, "export_game", "harbour")
    (backup,) = (tmp_path / "backups").iterdir()
    assert ask(backup, "SELECT name FROM django_migrations WHERE app = 'gm'") == [("0001_initial",)]
    assert ask(database, counts) == ask(backup, counts) == before
    assert min(before[0]) > 0

    file = importing.check_file(done.stdout.encode())
    assert [turn.draft.log for turn in file.turns] == [json.loads(log) for (log,) in logs]
    game = importing.create(file, account("gm"))
    review = Browser(game.gm).get(f"{game.get_absolute_url()}turns/4/")
    assert not review.form("/publish/1/").send().alerts
    assert store.load(game).turn == 5


EXPORTS = {
    "site-2.sql": {"harbour": "game-1.json"},
    "site-3.sql": {"harbour": "game-2.json"},
    "site-4.sql": {"friday": "game-3.json", "table": "table-3.json"},
    "site-5.sql": {"friday": "game-3.json"},
    "site-6.sql": {"friday": "game-3.json"},
    "site-7.sql": {"friday": "game-3.json", "letters": "game-4.json"},
    "site-8.sql": {"friday": "game-3.json"},
}


@pytest.mark.parametrize("dump", EXPORTS)
def test_a_stored_database_gives_the_games_that_were_exported_from_it(tmp_path, dump):
    env = site_from(dump, tmp_path)
    for slug, export in EXPORTS[dump].items():
        assert manage(env, "export_game", slug, "-o", str(tmp_path / export)).returncode == 0
        assert importing.check_file((tmp_path / export).read_bytes()) == as_today(FIXTURES / export)


def test_a_stored_token_still_signs_in(tmp_path, db):
    site_from("site-5.sql", tmp_path)
    [(digest,)] = ask(tmp_path / "db.sqlite3", "SELECT token_hash FROM gm_token")
    token = account("gm").tokens.create(name="Phone", token_hash=digest, form_key="key")
    assert api_tokens.use("dngm_d5afe68a456a2674b6c61cf13f32e4c6") == token


def test_a_stored_club_keeps_its_rating_and_a_stored_game_its_applicant_and_its_chat(tmp_path):
    script = """
from gm.models import Application, ChatSeat, Game
from mafia.web.club.club import Club
club = Club(Game.objects.get(slug="table").gm)
ranks = {each.player: (each.games, float(each.points)) for each in club.ranks()}
print(ranks["Bear"], ranks["Fox"], len(ranks), end=" ")
print(Application.objects.get().game.slug, ChatSeat.objects.get().chat.number)
"""
    env = site_from("site-8.sql", tmp_path)
    assert manage(env, "migrate").returncode == 0
    told = manage(env, "shell", "-v0", "-c", script).stdout
    assert told.strip() == "(2, 6.0) (2, -0.5) 10 letters 4503599627370495"


def test_stored_mafia_games_verify_and_open_as_they_were(db):
    by_post, table = (
        importing.check_file((FIXTURES / name).read_bytes()) for name in EXPORTS["site-4.sql"].values()
    )
    assert verify(by_post).proved and verify(table).proved
    gm = Browser(account("gm"))
    game = importing.create(table, gm.user)
    assert "4" in gm.get(f"/sport-mafia/{game.slug}/gm/protocol/").texts("td", "sum")
    game = importing.create(by_post, gm.user)
    close_now(game, game.turns_published, gm.user)
    resolving.advance(Turn.current(game).pk)
    assert [each["seat"] for each in Turn.current(game).draft().standings if each["out"]] == [2, 3, 8]


def test_a_stored_game_by_message_with_rules_of_its_own_verifies_and_plays_on(db):
    file = importing.check_file((FIXTURES / "game-4.json").read_bytes())
    assert verify(file).proved
    game = importing.create(file, account("gm"))
    assert [seat.nickname for seat in game.seats.all()] == ["Вован", "Лиса", ""]
    close_now(game, 3, game.gm)
    resolving.advance(Turn.current(game).pk)
    world = snapshot.load(Turn.current(game).draft().snapshot)
    assert (world.settings.loot, world.settings.classes["Ниндзя"].traits) == (25, ("safe",))
    assert [order["do"] for order in world.factions["Дети Яблока"].kept] == ["gather"]


def test_a_stored_solo_game_is_exported_and_verifies(tmp_path):
    env = site_from("site-3.sql", tmp_path)
    assert verify(manage(env, "export_game", "solo").stdout.encode()).proved
    assert ask(tmp_path / "db.sqlite3", "SELECT count(*) FROM gm_share") == [(1,)]


def test_a_stored_export_opens_on_every_page_resolves_as_it_did_and_plays_on(db):
    file = importing.check_file(EXPORT.read_bytes())
    game, player = importing.create(file, account("gm")), account("player")
    assert json.loads(exporting.whole(game, private=True).text()) == json.loads(as_today(EXPORT).text())
    assert exporting.whole_file(game).decode() == exporting.whole(game).model_dump_json() + "\n"
    turn = Turn.current(game)
    again = resolving.resolve(turn)
    stored = [turn.draft().log, snapshot.upgraded(turn.draft().snapshot)]
    assert json.loads(json.dumps([again.log, again.snapshot])) == stored

    seating.join(game.seats.get(number=1), player)
    publishing.publish(game, 4, 2, game.gm)
    pages = [*crawl(Browser(player), "/").values(), Browser(game.gm).get(f"{game.get_absolute_url()}log/")]
    assert {page.status for page in pages} == {200}
    assert all(any(text in page.text for page in pages) for text in ("Только вам.", "Можно ли дважды?"))
    close_now(game, 5, game.gm)
    resolving.advance(Turn.current(game).pk)
    assert Turn.current(game).status == "review"


def test_import_game_makes_an_account_on_an_empty_site_and_prints_the_invitations(tmp_path):
    done = manage(environment(empty_site(tmp_path)), "import_game", str(EXPORT))
    assert (done.returncode, len(links(done.stdout, "join")), "Password: " in done.stdout) == (0, 3, True)
    assert ask(tmp_path / "db.sqlite3", "SELECT paused, imported FROM gm_game") == [(1, 1)]


def test_import_game_refuses_a_damaged_file_before_it_touches_the_database(tmp_path):
    (tmp_path / "cut.json").write_bytes(EXPORT.read_bytes()[:1000])
    done = manage(environment(tmp_path / "data"), "import_game", str(tmp_path / "cut.json"))
    assert (done.returncode, "Nothing was imported" in done.stderr) == (1, True)
    assert not any(ask(each, "SELECT name FROM sqlite_master") for each in tmp_path.rglob("*.sqlite3"))


@pytest.fixture
def writer(tmp_path):
    """Another process's connection, with one change that is only in the write-ahead log and one half made."""
    site_from("site-2.sql", tmp_path)
    with closing(sqlite3.connect(tmp_path / "db.sqlite3", isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("UPDATE gm_game SET title = 'Committed'")
        connection.execute("BEGIN IMMEDIATE")
        connection.execute("UPDATE gm_game SET title = 'Half made'")
        yield connection


def test_a_backup_taken_during_a_write_has_all_that_was_committed_and_never_replaces_a_file(tmp_path, writer):
    copy = Path(manage(environment(tmp_path), "backup").stdout.strip())
    assert ask(copy, "SELECT title FROM gm_game") == [("Committed",)]
    assert (ask(copy, "PRAGMA integrity_check"), copy.stat().st_mode & 0o077) == ([("ok",)], 0)
    writer.execute("COMMIT")
    assert "exists already" in manage(environment(tmp_path), "backup", str(copy)).stderr
    assert ask(copy, "SELECT title FROM gm_game") == [("Committed",)]


def test_each_stored_game_gets_its_mode_and_a_turn_that_waited_for_a_worker_keeps_its_tries(tmp_path):
    modes = []
    for dump in ("site-3.sql", "site-5.sql"):
        env, database = site_from(dump, tmp_path / dump), tmp_path / dump / "db.sqlite3"
        ask(database, "UPDATE gm_turn SET lease = 'no worker', attempts = 4 WHERE id = 1")
        assert manage(env, "migrate").returncode == 0
        modes += ask(database, "SELECT mode_key FROM gm_game")
        assert ask(database, "SELECT id, lease, attempts FROM gm_turn WHERE awaits_worker") == [(1, "", 1)]
    assert sorted(modes) == [("live",), ("post",), ("post",), ("solo",)]


def test_stored_guards_stay_at_their_posts(tmp_path):
    env, database = site_from("site-2.sql", tmp_path), tmp_path / "db.sqlite3"
    posts = [{"guards": ["Kid", "Pup"], "ward": "lens"}, {"guards": ["Owl"], "ward": None}]
    ask(database, f"UPDATE factions_faction SET posts = '{json.dumps(posts)}' WHERE seat = 1")
    assert manage(env, "migrate").returncode == 0
    ((kept,),) = ask(database, "SELECT kept FROM factions_faction WHERE seat = 1")
    guards = order("guard", "Kid Pup", target="lens"), order("guard", "Owl", captives=True)
    assert json.loads(kept) == spelled(*guards)
