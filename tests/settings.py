"""The suite runs on SQLite, or on PostgreSQL if TEST_DATABASE_URL is set."""

import tempfile
from pathlib import Path

from gm.settings import environment
from gm.settings.base import *  # noqa: F403

SECRET_KEY = "tests"
BASE_URL = "https://games.test"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CELERY_TASK_ALWAYS_EAGER = True
# Tests ask faster than the rates allow, and change rows behind the site's back, as the secrecy test does.
# Those of the rates and of `gm.games.derived` bring their own cache.
CACHES = {name: {"BACKEND": "django.core.cache.backends.dummy.DummyCache"} for name in ("default", "derived")}
WHITENOISE_AUTOREFRESH = True
# Without its stand-in, a call to a chat service goes nowhere.
TELEGRAM_API_URL = DISCORD_API_URL = ""

if _url := environment.env.str("TEST_DATABASE_URL", ""):
    DATABASES = {"default": environment.env.db_url_config(_url)}
else:
    # A file, because tests with several threads cannot share a database in memory.
    _folder = tempfile.TemporaryDirectory()
    _file = Path(_folder.name) / "db.sqlite3"
    DATABASES = {"default": environment.sqlite(_file) | {"TEST": {"NAME": str(_file)}}}
    # Nothing here has to outlive a power cut.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
