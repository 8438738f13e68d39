import gc

import pytest

pytest_plugins = ["tests.cast", "tests.skips"]


def pytest_collection_finish():
    """The collector would otherwise walk all of Django again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The longest first, or one worker would be left with them at the end."""
    items.sort(key=lambda item: "visit" not in item.fixturenames)
