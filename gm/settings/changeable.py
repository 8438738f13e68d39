"""The settings that the settings file can give too. A variable wins over it."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from gm.settings import base, file, network, proxies
from gm.settings.environment import LOOPBACK, split_url, variables

Texts = Mapping[str, str]

MAIL_PORTS = {"smtp+tls": 587, "smtp+ssl": 465, "smtp": 25}
TOKEN = re.compile(r"\A[0-9]+:[\w-]+\Z", re.ASCII)
_SWITCH = dict.fromkeys(("yes", "on", "true", "1", "да"), True) | dict.fromkeys(
    ("no", "off", "false", "0", "нет"), False
)


class BadSetting(ImproperlyConfigured):
    def __init__(self, name: str, rule: str) -> None:
        super().__init__(f"{name} {rule}.")
        self.name = name


def texts(lines: Mapping[str, file.Line]) -> dict[str, str]:
    return {name: line.value for name, line in lines.items() if line.value} | variables()


def read(path: Path, **fixed: str) -> dict[str, Any]:
    """Django's settings. An error names the variable, or else the line."""
    lines = file.read(path)
    try:
        return from_texts(texts(lines) | fixed)
    except BadSetting as error:
        if error.name in variables() or error.name not in lines:
            raise
        raise ImproperlyConfigured(f"{path}, line {lines[error.name].number}: {error}") from None


def from_texts(given: Texts) -> dict[str, Any]:
    """They take effect in this order, so that no old secret or right ever meets a new host."""
    return {
        "RESET_BY_MAIL": switch(given, "RESET_BY_MAIL", True),
        "SIGN_UP": _one_of(given, "SIGN_UP", "invitation", "open"),
        "RUN_GAMES": _one_of(given, "RUN_GAMES", "everybody", "chosen"),
        "PORT": port(given),
        "PROXY_COUNT": _number(given, "PROXY_COUNT", 0, range(10)) if "PROXY_COUNT" in given else None,
        **_addresses(given),
        **mail(given),
        **telegram(given),
    }


def _number(given: Texts, name: str, default: int, allowed: range) -> int:
    text = given.get(name, str(default))
    if not (text.isdecimal() and len(text) < 10 and int(text) in allowed):
        raise BadSetting(name, f"must be a number from {allowed[0]} to {allowed[-1]}, not {text!r}")
    return int(text)


def _one_of(given: Texts, name: str, default: str, other: str) -> str:
    if (text := given.get(name, default)) not in (default, other):
        raise BadSetting(name, f"must be {default} or {other}, not {text!r}")
    return text


def switch(given: Texts, name: str, default: bool = False) -> bool:
    if name in given and given[name].lower() not in _SWITCH:
        raise BadSetting(name, f"must be yes or no, not {given[name]!r}")
    return _SWITCH[given[name].lower()] if name in given else default


def port(given: Texts) -> int:
    return _number(given, "PORT", 8000, range(1, 65536))


def _addresses(given: Texts) -> dict[str, Any]:
    # docker-compose.yml names the port at which it publishes the site.
    outer = _number(given, "PUBLISHED_PORT", port(given), range(1, 65536))
    local = network.address(given.get("LOCAL_ADAPTER", "")) if switch(given, "LOCAL_NETWORK") else ""
    nearby = origin("PORT", f"http://{local or '127.0.0.1'}:{outer}")
    url = origin("BASE_URL", given.get("BASE_URL", nearby))
    spare = [origin("SPARE_URL", given["SPARE_URL"])] if "SPARE_URL" in given else []
    origins = [url, *spare, *([nearby] if local else [])]
    return {
        "LOCAL_ADDRESS": local,
        "BASE_URL": url,
        "ALLOWED_HOSTS": [*(host_of(urlsplit(each)) for each in origins), *LOOPBACK],
        "CSRF_TRUSTED_ORIGINS": origins,
        **proxies.https_settings(url),
    }


def origin(name: str, text: str) -> str:
    """Spelled as a browser spells its Origin header, since the CSRF check compares the two as text."""
    url = text.strip().rstrip("/")
    parts = split_url(url, "http", "https")
    host = host_of(parts) if parts else ""
    if not (parts and host) or parts.path or parts.query or parts.fragment or "@" in parts.netloc:
        raise BadSetting(name, f"must look like https://games.example.org, not {url!r}")
    usual_port = parts.port in (None, 443 if parts.scheme == "https" else 80)
    return f"{parts.scheme}://{host}" if usual_port else f"{parts.scheme}://{host}:{parts.port}"


def host_of(parts: SplitResult) -> str:
    """The host as in a Host header; empty if it could not be in one."""
    try:
        name = (parts.hostname or "").encode("idna").decode()
    except UnicodeError:
        return ""
    return split_domain_port(f"[{name}]" if ":" in name else name)[0]


def mail(given: Texts) -> dict[str, Any]:
    """Django's settings for sending mail. No error quotes a URL that may hold a password."""
    if "EMAIL_URL" not in given:
        return {"EMAIL_HOST": ""}
    parts = split_url(given["EMAIL_URL"], *MAIL_PORTS)
    if not (parts and parts.hostname):
        raise BadSetting("EMAIL_URL", "must look like smtp+tls://user:password@host:587")
    if "@" not in given.get("EMAIL_FROM", ""):
        if "EMAIL_FROM" in given:
            raise BadSetting("EMAIL_FROM", "must be the address that letters come from")
        raise BadSetting("EMAIL_URL", "needs EMAIL_FROM, the address that letters come from")
    return {
        "DEFAULT_FROM_EMAIL": given["EMAIL_FROM"],
        "EMAIL_HOST_USER": unquote(parts.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(parts.password or ""),
        "EMAIL_USE_TLS": parts.scheme == "smtp+tls",
        "EMAIL_USE_SSL": parts.scheme == "smtp+ssl",
        "EMAIL_PORT": parts.port or MAIL_PORTS[parts.scheme],
        "EMAIL_HOST": parts.hostname,
    }


def telegram(given: Texts) -> dict[str, str]:
    token, name = given.get("TELEGRAM_BOT_TOKEN", ""), given.get("TELEGRAM_BOT_NAME", "").removeprefix("@")
    if token and not TOKEN.match(token):
        raise BadSetting("TELEGRAM_BOT_TOKEN", "must look like 123456:ABC-def, as BotFather gave it")
    if token and not name:
        raise BadSetting("TELEGRAM_BOT_TOKEN", "needs TELEGRAM_BOT_NAME, the bot's @name")
    if token and not re.fullmatch(r"\w+", name, re.ASCII):
        raise BadSetting("TELEGRAM_BOT_NAME", "must be the bot's @name")
    return {
        "TELEGRAM_BOT_TOKEN": token,
        "TELEGRAM_BOT_NAME": name,
        "TELEGRAM_PROXY": proxy(given.get("TELEGRAM_PROXY", "")),
        "TELEGRAM_API_URL": api_url(given.get("TELEGRAM_API_URL", "")),
    }


def api_url(text: str) -> str:
    url = text.rstrip("/") or base.TELEGRAM_API_URL
    parts = split_url(url, "http", "https")
    if not (parts and host_of(parts)) or re.search(r"[@?#\s]", url):
        raise BadSetting("TELEGRAM_API_URL", f"must look like {base.TELEGRAM_API_URL}")
    return parts.geturl()


def proxy(url: str) -> str:
    parts = split_url(url, "http", "https", "socks5", "socks5h")
    if url and (not (parts and host_of(parts)) or parts.path.strip("/") or re.search(r"[?#\s]", url)):
        raise BadSetting("TELEGRAM_PROXY", "must look like socks5://host:1080 or http://user:pass@host:3128")
    return url
