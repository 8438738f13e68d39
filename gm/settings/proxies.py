"""What PROXY_COUNT means."""

from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str | None:
    """The address that failed sign-ins are counted under.

    Each proxy appends its caller to X-Forwarded-For, so only the last PROXY_COUNT entries can be believed.
    """
    callers = request.headers.get("X-Forwarded-For", "").split(",")
    if 0 < settings.PROXY_COUNT <= len(callers):
        with suppress(ValueError):
            return str(ip_address(callers[-settings.PROXY_COUNT].strip()))
    return request.META.get("REMOTE_ADDR")
