from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import translation

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


def private_pages(get_response: Handler) -> Handler:
    """Keep pages out of shared caches, and let them load nothing from elsewhere and run nothing inline."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Cache-Control", "private, no-cache")
        response.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


def account_language(get_response: Handler) -> Handler:
    """A reader's chosen language follows him from device to device."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if language := getattr(request.user, "language", ""):
            translation.activate(language)
        return get_response(request)

    return middleware
