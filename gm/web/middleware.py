import re
from collections.abc import Callable

from django.conf import settings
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


def drafts(get_response: Handler) -> Handler:
    """Tell the browser which of its drafts was taken, as a form's redirect shows. See gm/drafts.js."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        taken = request.method == "POST" and response.status_code == 302 and request.user.is_authenticated
        if taken and re.fullmatch("[0-9]{1,20}", draft := request.POST.get("draft_id", "")):
            response.set_cookie("taken_draft", draft, samesite="Lax", secure=settings.SESSION_COOKIE_SECURE)
        return response

    return middleware
