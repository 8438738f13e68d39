"""The data folder and its key, and the settings that only a variable can give."""

import os
import re
import secrets
import time
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

env = environ.Env()

LOOPBACK = ["127.0.0.1", "localhost", "[::1]"]
# The memory broker polls, by default only once a second.
MEMORY_BROKER_OPTIONS = {"polling_interval": 0.1}
_KEY_SECONDS = 1


def is_loopback(host: str | None) -> bool:
    return host in [name.strip("[]") for name in LOOPBACK]


def data_dir(*inner: str) -> Path:
    folder = Path(_text("DATA_DIR") or user_data_path("deathnote-gm")).expanduser().joinpath(*inner)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"DATA_DIR: cannot make the folder {folder}: {error.strerror}.") from None
    return folder.resolve()


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    try:
        if not path.exists():
            _write_key(path)
        key = _read_key(path)
    except OSError as error:
        raise ImproperlyConfigured(f"DATA_DIR: cannot use {path}: {error.strerror}.") from None
    if not key:
        raise ImproperlyConfigured(f"DATA_DIR: {path} is empty. Restore it, or delete it to get a new key.")
    return key


def _write_key(path: Path) -> None:
    """Of processes that start together, only the one that makes the file writes to it."""
    try:
        path.touch(mode=0o600, exist_ok=False)
        path.write_text(secrets.token_urlsafe(50), "utf-8")
    except FileExistsError:
        pass
    except OSError:
        path.unlink(missing_ok=True)
        raise


def _read_key(path: Path) -> str:
    """An empty file may be one that another process has just made."""
    patience = time.monotonic() + _KEY_SECONDS
    while not (key := path.read_text("utf-8").strip()) and time.monotonic() < patience:
        time.sleep(0.05)
    return key


def variables() -> dict[str, str]:
    """Those that are set. An empty one is not, since Compose passes on all that it knows."""
    return {name: text for name in os.environ if (text := _text(name))}


def _text(name: str) -> str:
    # Not through django-environ, which reads a value that starts with "$" as another variable's name.
    return os.environ.get(name, "").strip()


def published_on_loopback() -> bool:
    """docker-compose.yml names the address at which it publishes the site's port."""
    return is_loopback(_text("PUBLISHED_AT").strip("[]"))


def split_url(url: str, *schemes: str) -> SplitResult | None:
    """None unless the URL is well formed, its port too, and has one of the schemes."""
    try:
        parts = urlsplit(url)
        return parts if parts.scheme in schemes and parts.port != 0 else None
    except ValueError:
        return None


def sqlite(path: Path) -> dict[str, Any]:
    # Without these, writers fail with "database is locked" as soon as two players save at once.
    options = {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 20}
    # The site has more kinds of query than the 128 that are kept prepared by default.
    options["cached_statements"] = 1024
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}


def database(folder: Path) -> dict[str, Any]:
    url = _text("DATABASE_URL")
    if not url:
        return sqlite(folder / "db.sqlite3")
    # The messages about this URL and Redis's do not quote it, since it may hold a password.
    parts = split_url(url, "postgres", "postgresql")
    if not (parts and parts.path.strip("/")):
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/database.")
    try:
        import_module("psycopg")
    except ImportError:
        raise ImproperlyConfigured(
            "DATABASE_URL needs PostgreSQL's client library, libpq, which this machine lacks. "
            "Install it (libpq5 on Debian), or leave DATABASE_URL out to use SQLite."
        ) from None
    config = env.db_url_config(url)
    config.setdefault("OPTIONS", {}).setdefault("connect_timeout", 10)
    return {**config, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def redis_url() -> str:
    """The broker's URL; empty if none is set."""
    url = _text("REDIS_URL")
    parts = split_url(url, "redis", "rediss")
    if url and not (parts and parts.hostname and re.fullmatch(r"/?[0-9]*", parts.path)):
        raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0.")
    if parts and parts.scheme == "rediss":
        # Left to itself, Celery takes any certificate. The operator's own options come later, and so win.
        return parts._replace(query=f"ssl_cert_reqs=required&ssl_check_hostname=true&{parts.query}").geturl()
    return url
