"""Standing behind a reverse proxy: whose address a request has, and whether it came over HTTPS."""

from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from itertools import takewhile
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.http.request import split_domain_port

from gm.settings.environment import LOOPBACK, is_loopback

Handler = Callable[[HttpRequest], HttpResponse]
Address = IPv4Address | IPv6Address

HSTS_SECONDS = 30 * 24 * 3600


def client_address(request: HttpRequest) -> str | None:
    """The address that failed sign-ins and requests are counted under.

    Each proxy appends its caller to X-Forwarded-For, so only the entries that ours added can be believed.
    """
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), request.META.get("REMOTE_ADDR") or ""]
    addresses = list(map(_address, reversed(hops)))
    proxies = _local_proxies(addresses) if settings.PROXY_COUNT is None else settings.PROXY_COUNT
    address = (addresses[proxies] if proxies < len(addresses) else None) or addresses[0]
    # One visitor commonly has a whole /64 to himself.
    if isinstance(address, IPv6Address) and address.is_global:
        address = ip_network((address, 64), strict=False).network_address
    return str(address) if address else None


def _address(text: str) -> Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _local_proxies(nearest_first: list[Address | None]) -> int:
    """At a public address, a caller on this machine is a proxy or a tunnel. No stranger can be one."""
    if is_loopback(urlsplit(settings.BASE_URL).hostname):
        return 0
    known = int(settings.PUBLISHED_ON_LOOPBACK)
    return known + len(list(takewhile(lambda each: each and each.is_loopback, nearest_first[known:])))


def https_settings(base_url: str) -> dict[str, Any]:
    """Django's settings for a site at this address."""
    address = urlsplit(base_url)
    if address.scheme != "https":
        return {
            "SESSION_COOKIE_SECURE": False,
            "CSRF_COOKIE_SECURE": False,
            "SECURE_PROXY_SSL_HEADER": None,
            "SECURE_HSTS_SECONDS": 0,
        }
    # HSTS binds every port of a host, and a site with a port of its own or on loopback has neighbours there.
    shares_its_host = address.port is not None or is_loopback(address.hostname)
    return {
        "SESSION_COOKIE_SECURE": True,
        "CSRF_COOKIE_SECURE": True,
        "SECURE_PROXY_SSL_HEADER": ("HTTP_X_FORWARDED_PROTO", "https"),
        "SECURE_HSTS_SECONDS": 0 if shares_its_host else HSTS_SECONDS,
        "SILENCED_SYSTEM_CHECKS": [
            # HSTS for subdomains, and preloading, which needs it: both bind sites that are not ours.
            "security.W005",
            "security.W021",
            # `to_https` redirects. Django's redirect loops behind a proxy that does not name the scheme.
            "security.W008",
            *(["security.W004"] if shares_its_host else []),
        ],
    }


def to_https(get_response: Handler) -> Handler:
    """Redirect a visitor who is known to have come over plain HTTP.

    Only a lone proxy knows: the inner one of two is itself called over HTTP, and may well say so.
    """
    if not (settings.BASE_URL.startswith("https:") and settings.PROXY_COUNT == 1):
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.headers.get("X-Forwarded-Proto") != "http" or _at_plain_address(request):
            return get_response(request)
        path = "/" + request.get_full_path().removeprefix("/")
        return HttpResponsePermanentRedirect(settings.BASE_URL + path, preserve_request=True)

    return middleware


def _at_plain_address(request: HttpRequest) -> bool:
    """Whether it was sent to an address of the site's own that has no HTTPS."""
    return f"http://{request.headers.get('Host')}" in settings.CSRF_TRUSTED_ORIGINS


def plain_cookies(get_response: Handler) -> Handler:
    """Beside its HTTPS address, the site still works on this machine, its network and its spare address.

    A browser would drop a secure cookie there, and so a mistyped address would lock the owner out.
    """
    if not settings.SESSION_COOKIE_SECURE:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        secure = request.is_secure() or request.headers.get("Origin", "").startswith("https:")
        if not secure and (_at_plain_address(request) or _on_this_machine(request)):
            for cookie in response.cookies.values():
                cookie["secure"] = ""
        return response

    return middleware


def _on_this_machine(request: HttpRequest) -> bool:
    host, _port = split_domain_port(request.headers.get("Host", ""))
    return host in LOOPBACK and "X-Forwarded-For" not in request.headers
