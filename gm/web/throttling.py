"""How often one account, or one address without an account, may ask. Pages and the API share the counts."""

from collections.abc import Callable
from math import ceil
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _
from rest_framework.exceptions import Throttled
from rest_framework.throttling import SimpleRateThrottle

from gm.contract.limits import GUESTS_AN_HOUR, HEAVY_A_MINUTE, REQUESTS_A_MINUTE
from gm.settings.proxies import client_address
from gm.web.middleware import Handler

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


def heavy(view: View) -> View:
    """Marks a page that reads a whole game, so that it counts against the lower rate too."""
    view.__dict__["heavy_methods"] = ("GET", "HEAD", "POST")
    return view


def heavy_form(view: View) -> View:
    """Marks a page whose form makes a game or an account. Sending it counts against the lower rate too."""
    view.__dict__["heavy_methods"] = ("POST",)
    return view


def unthrottled(view: View) -> View:
    view.__dict__["unthrottled"] = True
    return view


class TooFast(Throttled):
    def __init__(self, most: int, seconds: int) -> None:
        text = _(
            "The site takes at most %(most)s such requests a minute. Wait %(seconds)s s and send it again."
        )
        super().__init__(detail=text % {"most": most, "seconds": seconds})
        self.wait = seconds


class UsualRate(SimpleRateThrottle):
    scope, most = "usual", REQUESTS_A_MINUTE

    def get_rate(self) -> str:
        return f"{self.most}/min"

    def get_cache_key(self, request: Any, view: Any) -> str:
        return f"{self.scope}:{request.user.pk or client_address(request)}"

    def throttle_failure(self) -> bool:
        raise TooFast(self.most, max(1, ceil(self.wait() or 0)))


class HeavyRate(UsualRate):
    scope, most = "heavy", HEAVY_A_MINUTE


class _ByAddress(UsualRate):
    def get_cache_key(self, request: Any, view: Any) -> str:
        return f"{self.scope}:{client_address(request)}"


class GuestRate(_ByAddress):
    scope, most = "guests", GUESTS_AN_HOUR

    def get_rate(self) -> str:
        return f"{self.most}/hour"


def count_by_address(request: Any) -> None:
    """Count a request whose token was wrong, since the API counts only accounts. Raises TooFast."""
    _ByAddress().allow_request(request._request, None)  # type: ignore[arg-type]


class Throttling:
    """Middleware for the pages. The API counts for itself, since only it knows whose a token is."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: Any, view: Any, *arguments: Any) -> HttpResponse | None:
        if hasattr(view, "unthrottled") or hasattr(view, "cls"):
            return None
        is_heavy = request.method in getattr(view, "heavy_methods", ())
        try:
            for rate in (UsualRate, HeavyRate) if is_heavy else (UsualRate,):
                rate().allow_request(request, view)
        except TooFast as refusal:
            return _too_fast(request, refusal)
        return None


def _too_fast(request: HttpRequest, refusal: TooFast) -> HttpResponse:
    kept = _("Reloading this page sends the same form, with all that you typed.")
    advice = f"{refusal.detail} {kept}" if request.method == "POST" else refusal.detail
    response = render(request, "error.html", {"title": _("Too many requests"), "advice": advice}, status=429)
    response["Retry-After"] = str(refusal.wait)
    return response
