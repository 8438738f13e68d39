"""Secret links: random, and stored only as a hash."""

import hashlib
import secrets

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import salted_hmac


def new() -> str:
    return secrets.token_hex(16)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def from_nonce(nonce: str) -> str:
    """A token that can be shown again, yet cannot be had from the database without the site's key."""
    return salted_hmac("gm.tokens", nonce, algorithm="sha256").hexdigest()[:32]


def link(route: str, token: str) -> str:
    return settings.BASE_URL + reverse(route, args=[token])
