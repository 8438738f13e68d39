import pytest

from tests.support.hosting.outside import manage
from tests.support.paths import FIXTURES
from tests.support.servers import environment

pytestmark = pytest.mark.slow


def test_verify_needs_no_database_and_writes_nothing(tmp_path):
    env = environment(tmp_path / "data", HOME=tmp_path, DATABASE_URL="no database at all")
    done = manage(env, "verify", str(FIXTURES / "game-1.json"), cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Rolls derived: 46." in done.stdout
    assert not list(tmp_path.iterdir())
