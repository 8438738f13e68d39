"""Secret links: random, and stored only as a hash."""

import hashlib
import secrets
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import salted_hmac

from gm.settings.environment import is_loopback


def new() -> str:
    return secrets.token_hex(16)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def from_nonce(nonce: str) -> str:
    """A token that can be shown again, yet cannot be had from the database without the site's key."""
    return salted_hmac("gm.tokens", nonce, algorithm="sha256").hexdigest()[:32]


def link(route: str, token: str) -> str:
    return settings.BASE_URL + reverse(route, args=[token])


def repeatable() -> dict[str, str]:
    """What is stored of a new link that can be shown again."""
    nonce = new()
    return {"nonce": nonce, "token_hash": digest(from_nonce(nonce))}


def link_again(route: str, nonce: str, token_hash: str) -> str | None:
    """The link, or None if the site's key has changed since it was made."""
    token = from_nonce(nonce)
    return link(route, token) if digest(token) == token_hash else None


def links_stay_on_this_machine() -> bool:
    return is_loopback(urlsplit(settings.BASE_URL).hostname)
