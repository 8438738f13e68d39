import gc

import pytest

from tests.sampling import WIDE

pytest_plugins = ["tests.cast", "tests.skips"]


def pytest_collection_finish():
    """The collector would otherwise walk all of Django again and again."""
    gc.freeze()


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Those that wait for servers go first, while other work can fill their pauses, and then the longest."""
    if not WIDE:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("wide")])
        items[:] = [item for item in items if not item.get_closest_marker("wide")]
    items.sort(
        key=lambda item: (
            item.path.parent.name not in ("faults", "hosting"),
            "visit" not in item.fixturenames,
        )
    )
