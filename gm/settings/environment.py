"""The settings that come from the environment and the data folder."""

import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

env = environ.Env()

LOOPBACK = ["127.0.0.1", "localhost", "[::1]"]
# The memory broker polls, by default only once a second.
MEMORY_BROKER_OPTIONS = {"polling_interval": 0.1}


def data_dir(*inner: str) -> Path:
    folder = Path(env.str("DATA_DIR", "") or user_data_path("deathnote-gm")).expanduser().joinpath(*inner)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"DATA_DIR: cannot make the folder {folder}: {error.strerror}.") from None
    return folder.resolve()


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        # Linked into place whole, so that processes that start together end up with one key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        with suppress(FileExistsError):
            path.hardlink_to(draft.name)
        Path(draft.name).unlink()
    return path.read_text().strip()


def port() -> int:
    text = env.str("PORT", "").strip() or "8000"
    if not (text.isdecimal() and 0 < int(text) < 65536):
        raise ImproperlyConfigured(f"PORT must be a number from 1 to 65535, not {text!r}.")
    return int(text)


def base_url() -> str:
    url: str = env.str("BASE_URL", "").strip().rstrip("/") or f"http://127.0.0.1:{port()}"
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path:
        raise ImproperlyConfigured(f"BASE_URL must look like https://games.example.org, not {url!r}.")
    return url


def allowed_hosts(url: str) -> list[str]:
    host = urlsplit(url).hostname or ""
    return [f"[{host}]" if ":" in host else host, *LOOPBACK]


def sqlite(path: Path) -> dict[str, Any]:
    # Without these, writers fail with "database is locked" as soon as two players save at once.
    options = {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 20}
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}


def database(folder: Path) -> dict[str, Any]:
    url = env.str("DATABASE_URL", "")
    if not url:
        return sqlite(folder / "db.sqlite3")
    if urlsplit(url).scheme not in ("postgres", "postgresql"):
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/database.")
    return {**env.db_url_config(url), "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
