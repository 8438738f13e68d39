"""A signed-in reader. Django's test client would skip the CSRF check and the care of connections."""

from dataclasses import dataclass
from functools import cache
from http.client import HTTPConnection
from time import perf_counter, sleep
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.core.cache import cache as counters
from django.core.handlers.wsgi import WSGIHandler
from django.test import Client, RequestFactory

from gm.contract.rules import Json
from gm.models import User

_CSRF = "c" * 32
_application = cache(WSGIHandler)


@dataclass(frozen=True)
class Reply:
    status: int
    #: Empty unless it is a page: a redirect and a download are not.
    html: str
    location: str
    ms: float


class Visitor:
    """Calls the site's WSGI application as a web server would."""

    def __init__(self, user: User) -> None:
        client = Client()
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        session = client.cookies[settings.SESSION_COOKIE_NAME].value
        self.cookie = f"{settings.SESSION_COOKIE_NAME}={session}; {settings.CSRF_COOKIE_NAME}={_CSRF}"
        self._requests = RequestFactory(headers={"host": "127.0.0.1", "cookie": self.cookie})

    def get(self, address: str) -> Reply:
        return self._call(self._requests.get(address).environ)

    def post(self, address: str, fields: Json) -> Reply:
        body = urlencode(fields | {"csrfmiddlewaretoken": _CSRF}, doseq=True)
        return self._call(
            self._requests.generic("POST", address, body, "application/x-www-form-urlencoded").environ
        )

    def _call(self, environ: dict[str, Any]) -> Reply:
        # Nobody asks this often, and the limit on requests would say so.
        counters.clear()
        start = perf_counter()
        response = _application()(environ, lambda *sent: None)  # type: ignore[arg-type]
        body = b"".join(response)
        response.close()
        ms = (perf_counter() - start) * 1000
        return _reply(response.status_code, response.headers, body, ms)


class RemoteVisitor(Visitor):
    """Asks a server on loopback."""

    def __init__(self, user: User, port: int) -> None:
        super().__init__(user)
        self._connection = HTTPConnection("127.0.0.1", port)

    def get(self, address: str) -> Reply:
        start = perf_counter()
        self._connection.request("GET", address, headers={"Cookie": self.cookie})
        response = self._connection.getresponse()
        body = response.read()
        if response.status == 429:
            sleep(int(response.headers["Retry-After"]))
            return self.get(address)
        return _reply(response.status, response.headers, body, (perf_counter() - start) * 1000)


def _reply(status: int, headers: Any, body: bytes, ms: float) -> Reply:
    is_page = status == 200 and headers.get("Content-Type", "").startswith("text/html")
    return Reply(status, body.decode() if is_page else "", headers.get("Location", ""), ms)
