import gc

import pytest

pytest_plugins = ["tests.support.fixtures", "tests.support.skips"]


def pytest_collection_finish():
    """The collector would otherwise walk all of Django again and again."""
    gc.freeze()


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Those that wait for servers go first, while other work can fill their pauses, and then the longest."""
    items.sort(
        key=lambda item: (
            item.path.parent.name not in ("faults", "runtime"),
            "visit" not in item.fixturenames,
        )
    )
