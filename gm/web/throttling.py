"""How often one account, or one address without an account, may ask. Pages and the API share the counts."""

from math import ceil
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from rest_framework.exceptions import Throttled
from rest_framework.throttling import SimpleRateThrottle

from gm.contract.limits import HEAVY_A_MINUTE, REQUESTS_A_MINUTE
from gm.settings.proxies import client_address
from gm.web.middleware import Handler

#: By their routes' names: the forms that make a game or an account, and the pages that read a whole game.
_HEAVY_FORMS = (
    "new-game",
    "new-table",
    "import",
    "start-practice",
    "sign-up",
    "invitation",
    "co-gm-invitation",
)
_HEAVY_PAGES = ("export", "export-view", "record", "dice-check")


class TooFast(Throttled):
    def __init__(self, most: int, seconds: int) -> None:
        text = _(
            "The site takes at most %(most)s such requests a minute. Wait %(seconds)s s and send it again."
        )
        super().__init__(detail=text % {"most": most, "seconds": seconds})
        self.wait = seconds


class Usual(SimpleRateThrottle):
    scope, most = "usual", REQUESTS_A_MINUTE

    def get_rate(self) -> str:
        return f"{self.most}/min"

    def get_cache_key(self, request: Any, view: Any) -> str:
        return f"{self.scope}:{request.user.pk or client_address(request)}"

    def throttle_failure(self) -> bool:
        raise TooFast(self.most, max(1, ceil(self.wait() or 0)))


class Heavy(Usual):
    scope, most = "heavy", HEAVY_A_MINUTE


class _ByAddress(Usual):
    def get_cache_key(self, request: Any, view: Any) -> str:
        return f"{self.scope}:{client_address(request)}"


def count_by_address(request: Any) -> None:
    """For the API, which otherwise counts only those who have signed in. Raises TooFast."""
    _ByAddress().allow_request(request._request, None)  # type: ignore[arg-type]


class Pacing:
    """Middleware for the pages. The API counts for itself, since only it knows whose a token is."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: Any, view: Any, *arguments: Any) -> HttpResponse | None:
        route = request.resolver_match.url_name
        if route == "healthz" or hasattr(view, "cls"):
            return None
        heavy = route in _HEAVY_PAGES or (request.method == "POST" and route in _HEAVY_FORMS)
        try:
            for rate in (Usual, Heavy) if heavy else (Usual,):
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
