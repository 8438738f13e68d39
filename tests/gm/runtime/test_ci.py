import shutil
import sys

import pytest

from tests.support.hosting.outside import run
from tests.support.paths import ROOT
from tests.support.servers import environment, require

pytestmark = pytest.mark.slow


SKIPS = """
import pytest

@pytest.mark.skip(reason="marked")
def test_marked(): ...

def test_called(): pytest.skip("called")

@pytest.mark.xfail
def test_expected_to_fail(): assert False
"""


@pytest.mark.parametrize(
    ("ci", "workers", "status", "summary"),
    [
        ("", "0", 0, "3 skipped, 1 xfailed"),
        ("true", "0", 1, "1 failed, 1 xfailed, 2 errors"),
        ("true", "1", 1, "1 failed, 1 xfailed, 2 errors"),
    ],
)
def test_a_skip_fails_in_ci_alone(ci, workers, status, summary, tmp_path):
    (tmp_path / "pytest.ini").write_text("[pytest]")
    shutil.copy(ROOT / "tests" / "support" / "skips.py", tmp_path / "conftest.py")
    (tmp_path / "test_some.py").write_text(SKIPS)
    (tmp_path / "test_all.py").write_text("import pytest; pytest.importorskip('no_such_module')")
    argv = [sys.executable, "-m", "pytest", "-p", "xdist", "-n", workers, "--continue-on-collection-errors"]
    done = run(argv, environment(tmp_path, CI=ci, PYTEST_DISABLE_PLUGIN_AUTOLOAD=1), cwd=tmp_path)
    assert done.returncode == status
    assert summary in done.stdout


def test_an_absent_program_skips_the_test_and_says_why():
    with pytest.raises(pytest.skip.Exception, match="no-such-program is not installed"):
        require("no-such-program")
