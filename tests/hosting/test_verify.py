from tests.hosting.outside import manage
from tests.servers import ROOT, environment


def test_verify_needs_no_database_and_writes_nothing(tmp_path):
    env = environment(tmp_path / "data", HOME=tmp_path, DATABASE_URL="no database at all")
    done = manage(env, "verify", str(ROOT / "tests/fixtures/game-1.json"), cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Rolls derived: 46." in done.stdout
    assert not list(tmp_path.iterdir())
