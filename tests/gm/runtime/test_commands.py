import json
import re
import sys
import tomllib

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core.management import get_commands

from gm import cli
from tests.support.hosting.outside import SCENARIO, manage
from tests.support.hosting.sites import LATEST, ask, site_from
from tests.support.paths import ROOT
from tests.support.servers import environment

pytestmark = pytest.mark.slow


def adjudicate(folder, *names):
    (folder / "good.toml").write_text(SCENARIO)
    (folder / "bad.toml").write_text("this is not TOML")
    env = environment(folder / "data", HOME=folder, DATABASE_URL="no database at all")
    done = manage(env, "adjudicate", "--json", *names, cwd=folder)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def test_adjudicate_needs_no_database_and_writes_nothing(tmp_path):
    status, [result] = adjudicate(tmp_path, "good.toml")
    assert (status, result["orders"]) == (0, {"Docks": ["done"]})
    assert {path.name for path in tmp_path.iterdir()} == {"good.toml", "bad.toml"}


def test_adjudicate_runs_the_other_files_after_a_bad_one_and_exits_with_1(tmp_path):
    status, results = adjudicate(tmp_path, "bad.toml", "missing.toml", "good.toml")
    assert (status, ["error" in result for result in results]) == (1, [True, True, False])


def test_asking_for_help_makes_no_data_folder(tmp_path):
    assert "--host" in manage(environment(tmp_path / "data"), "serve", "--help").stdout
    assert not list(tmp_path.iterdir())


def test_changepassword_resets_a_password(tmp_path):
    env = site_from(LATEST, tmp_path)
    # Without a terminal, the password is read from the input.
    done = manage(env, "changepassword", "gm", input="eight green pears\n" * 2, start_new_session=True)
    assert "Password changed successfully" in done.stdout
    assert "manage.py" not in done.stdout + done.stderr
    [(stored,)] = ask(tmp_path / "db.sqlite3", "SELECT password FROM gm_user WHERE key = 'gm'")
    assert PBKDF2PasswordHasher().verify("eight green pears", stored)


def test_a_command_on_a_site_that_was_never_started_ends_without_a_traceback(tmp_path):
    done = manage(environment(tmp_path), "axes_reset")
    assert (done.returncode, done.stderr.splitlines()[1:]) == (1, ["Check DATA_DIR and DATABASE_URL."])


def printed(monkeypatch, capsys, *words):
    monkeypatch.setattr(sys, "argv", ["/usr/bin/deathnote-gm", *words])
    cli.main()
    return capsys.readouterr().out


@pytest.mark.parametrize("words", [[], ["--help"], ["-h"], ["help"]])
def test_the_help_lists_all_our_commands_and_few_others(monkeypatch, capsys, words):
    text = printed(monkeypatch, capsys, *words)
    ours = {name for name, app in get_commands().items() if app in ("gm", "factions", "mafia")}
    assert set(re.findall(r"^  (\w+)", text, re.M)) == ours | {"axes_reset", "check"}
    assert text.startswith("usage: deathnote-gm COMMAND")


def test_the_version_is_ours(monkeypatch, capsys):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert printed(monkeypatch, capsys, "--version") == f"deathnote-gm {version}\n"
