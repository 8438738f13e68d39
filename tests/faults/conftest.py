import pytest

pytest.register_assert_rewrite(
    "tests.support.faults.faults", "tests.support.faults.sites", "tests.support.faults.games"
)
