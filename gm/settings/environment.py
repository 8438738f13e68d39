"""The settings that come from the environment and the data folder."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port
from platformdirs import user_data_path

env = environ.Env()

LOOPBACK = ["127.0.0.1", "localhost", "[::1]"]
# The memory broker polls, by default only once a second.
MEMORY_BROKER_OPTIONS = {"polling_interval": 0.1}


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
        key = path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"DATA_DIR: cannot use {path}: {error.strerror}.") from None
    if not key:
        raise ImproperlyConfigured(f"DATA_DIR: {path} is empty. Restore it, or delete it to get a new key.")
    return key


def _write_key(path: Path) -> None:
    # Linked into place whole, so that processes that start together end up with one key.
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(secrets.token_urlsafe(50))
    try:
        with suppress(FileExistsError):
            path.hardlink_to(draft.name)
    finally:
        Path(draft.name).unlink()


def _text(name: str) -> str:
    # Not through django-environ, which reads a value that starts with "$" as another variable's name.
    return os.environ.get(name, "").strip()


def _number(name: str, default: int, allowed: range) -> int:
    text = _text(name) or str(default)
    if not (text.isdecimal() and int(text) in allowed):
        raise ImproperlyConfigured(
            f"{name} must be a number from {allowed[0]} to {allowed[-1]}, not {text!r}."
        )
    return int(text)


def port() -> int:
    return _number("PORT", 8000, range(1, 65536))


def proxy_count() -> int | None:
    return _number("PROXY_COUNT", 0, range(10)) if _text("PROXY_COUNT") else None


def published_on_loopback() -> bool:
    """docker-compose.yml names the address at which it publishes the site's port."""
    return is_loopback(_text("PUBLISHED_AT").strip("[]"))


def sign_up() -> str:
    way = _text("SIGN_UP") or "invitation"
    if way not in ("invitation", "open"):
        raise ImproperlyConfigured(f"SIGN_UP must be invitation or open, not {way!r}.")
    return way


def _split(url: str, *schemes: str) -> SplitResult | None:
    """None unless the URL is well formed, its port too, and has one of the schemes."""
    try:
        parts = urlsplit(url)
        return parts if parts.scheme in schemes and parts.port != 0 else None
    except ValueError:
        return None


def base_url() -> str:
    """Spelled as a browser spells its Origin header, since the CSRF check compares the two as text."""
    url = _text("BASE_URL").rstrip("/") or f"http://127.0.0.1:{port()}"
    parts = _split(url, "http", "https")
    host = _host(parts) if parts else ""
    if not (parts and host) or parts.path or parts.query or parts.fragment or "@" in parts.netloc:
        raise ImproperlyConfigured(f"BASE_URL must look like https://games.example.org, not {url!r}.")
    usual_port = parts.port in (None, 443 if parts.scheme == "https" else 80)
    return f"{parts.scheme}://{host}" if usual_port else f"{parts.scheme}://{host}:{parts.port}"


def _host(parts: SplitResult) -> str:
    """The host as in a Host header; empty if it could not be in one."""
    try:
        name = (parts.hostname or "").encode("idna").decode()
    except UnicodeError:
        return ""
    return split_domain_port(f"[{name}]" if ":" in name else name)[0]


def allowed_hosts(url: str) -> list[str]:
    return [_host(urlsplit(url)), *LOOPBACK]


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
    parts = _split(url, "postgres", "postgresql")
    if not (parts and parts.path.strip("/")):
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/database.")
    config = env.db_url_config(url)
    config.setdefault("OPTIONS", {}).setdefault("connect_timeout", 10)
    return {**config, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def redis_url() -> str:
    """The broker's URL; empty if none is set."""
    url = _text("REDIS_URL")
    parts = _split(url, "redis", "rediss")
    if url and not (parts and parts.hostname and re.fullmatch(r"/?[0-9]*", parts.path)):
        raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0.")
    if parts and parts.scheme == "rediss":
        # Left to itself, Celery takes any certificate. The operator's own options come later, and so win.
        return parts._replace(query=f"ssl_cert_reqs=required&ssl_check_hostname=true&{parts.query}").geturl()
    return url


def mail() -> dict[str, Any]:
    """Django's settings for sending mail; none if there is no EMAIL_URL."""
    url, sender = _text("EMAIL_URL"), _text("EMAIL_FROM")
    if not url:
        return {}
    ports = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
    parts = _split(url, *ports)
    if not (parts and parts.hostname):
        raise ImproperlyConfigured("EMAIL_URL must look like smtp+tls://user:password@host:587.")
    if "@" not in sender:
        raise ImproperlyConfigured("With EMAIL_URL, EMAIL_FROM must be the address that letters come from.")
    port = parts.port or ports[parts.scheme]
    return {**env.email_url_config(url), "EMAIL_PORT": port, "DEFAULT_FROM_EMAIL": sender}


def telegram_bot() -> tuple[str, str]:
    """The bot's token and name, or neither."""
    token, name = _text("TELEGRAM_BOT_TOKEN"), _text("TELEGRAM_BOT_NAME").removeprefix("@")
    if token and not re.fullmatch(r"[0-9]+:[\w-]+", token, re.ASCII):
        raise ImproperlyConfigured("TELEGRAM_BOT_TOKEN must look like 123456:ABC-def, as BotFather gave it.")
    if token and not re.fullmatch(r"\w+", name, re.ASCII):
        raise ImproperlyConfigured("With TELEGRAM_BOT_TOKEN, TELEGRAM_BOT_NAME must be the bot's @name.")
    return token, name
