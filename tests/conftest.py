import gc

pytest_plugins = ["tests.cast", "tests.skips"]


def pytest_collection_finish():
    """The collector would otherwise walk all of Django again and again."""
    gc.freeze()
    gc.set_threshold(50_000)
