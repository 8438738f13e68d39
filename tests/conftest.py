pytest_plugins = ["tests.cast", "tests.skips"]
