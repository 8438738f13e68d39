import json

from tests.hosting.outside import manage, stage
from tests.servers import environment

SCENARIO = """
[factions.Docks]
kind = "mafia"
characters = { Anvil = "bandit" }
orders = [{ do = "rob", by = ["Anvil"], victim = "Cashier", dice = [10, 4] }]
"""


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
    env = environment(tmp_path)
    manage(env, "prepare")
    stage(env, "open")
    # Without a terminal, the password is read from the input.
    done = manage(env, "changepassword", "Ryuk", input="eight green pears\n" * 2, start_new_session=True)
    assert "Password changed successfully" in done.stdout
