"""Every reader answers an input that fills its limit, under a cap on memory and processor time."""

import json
import subprocess
import sys

import pytest

from tests.support.limits import floods

pytestmark = pytest.mark.slow


def answers(group):
    """By the flood's name. One that was stopped by a cap has none."""
    run = subprocess.run(
        [sys.executable, "-m", "tests.support.limits.capped", group], capture_output=True, text=True
    )
    assert (run.returncode, run.stderr) == (0, "")
    found = {name: answer for name, answer, *_used in map(json.loads, run.stdout.splitlines())}
    assert [name for name, answer in found.items() if not answer] == []
    return found


def test_a_games_file():
    found = answers("files")
    for name, (_make, parts) in floods.FILES.items():
        answer = found[f"{name}, by page"]
        assert any(part in answer for part in ([parts] if isinstance(parts, str) else parts)), (name, answer)


def test_a_body_in_the_api():
    found = answers("bodies")
    assert len(found) == 2 * len(floods.BODIES)
    assert {status for status, _errors in found.values()} == {200, 400}
    assert max(errors for _status, errors in found.values()) == 100


def test_a_scenario_and_a_class_table():
    found = answers("scenarios")
    assert len(found) == len(floods.SCENARIOS) + len(floods.TABLES)
    assert "more than 100000 dots" in found["dotted keys"]
