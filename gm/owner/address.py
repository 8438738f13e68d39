"""Trying whether the site's address leads to this very site."""

import json
import ssl
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from gm.accounts import link_tokens

_SECONDS = 8


def echo(word: str) -> str:
    """What only a site with this key can answer."""
    return salted_hmac("gm.owner.address", word, algorithm="sha256").hexdigest()


def try_address() -> str | None:
    """None if it works, or else the cause."""
    word = link_tokens.new()
    try:
        status, body = _ask(f"{reverse('healthz')}?echo={word}")
    except ssl.SSLError:
        return _("Something answers there, but without a valid HTTPS certificate.")
    except (OSError, HTTPException):
        return _("Nothing answers there. Check the spelling, and that the tunnel or the proxy is running.")
    if body == json.dumps({"echo": echo(word)}).encode():
        return None
    return _("Something answers there, with status %(status)s, but it is not this site.") % {"status": status}


def _ask(path: str) -> tuple[int, bytes]:
    address = urlsplit(settings.BASE_URL)
    connect = HTTPSConnection if address.scheme == "https" else HTTPConnection
    with closing(connect(address.netloc, timeout=_SECONDS)) as connection:
        connection.request("GET", path)
        reply = connection.getresponse()
        return reply.status, reply.read(200)
