import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from gm.api.errors import error
from gm.contract.limits import MAX_BODY, MAX_MEGABYTES
from gm.games.dashboard import left_by
from gm.games.permissions import reader
from gm.games.quotas import check_may_run
from gm.models import User
from gm.runtime import disk
from gm.turns.locking import Conflict
from gm.web.forms.fields import typed_prose
from gm.web.middleware import Handler
from gm.wording.departures import word_departure

#: The largest file, with room for its form.
MAX_REQUEST = (MAX_MEGABYTES + 5) * 10**6


def _error(request: HttpRequest, status: int, code: str, title: str, advice: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"errors": [error(code, "", advice)]}, status=status)
    # A request that is damaged or too large cannot be read.
    context = {
        "title": title,
        "advice": advice,
        "typed": [] if status in (400, 413) else typed_prose(request),
    }
    if status in (400, 413, 500, 507):
        # Without the request: its host may be the fault, or its session may need the broken database.
        return HttpResponse(render_to_string("error.html", context), status=status)
    return render(request, "error.html", context, status=status)


def refuse_large_bodies(get_response: Handler) -> Handler:
    """Middleware that answers before any of the body is read. Only an account may send a file."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or ""
        size = int(length) if length.isdecimal() and len(length) < 20 else 0
        anonymous = size > MAX_BODY and request.content_type == "multipart/form-data"
        most = MAX_BODY if anonymous and not auth.get_user(request).is_authenticated else MAX_REQUEST
        if size <= most:
            return get_response(request)
        return _error(request, 413, "too_large", _("The site cannot take this request"), _too_large(most))

    return middleware


def _too_large(most: int) -> str:
    return _("It is larger than %(most)s bytes, so nothing was saved. Go back and shorten it.") % {
        "most": most
    }


def _disk_full(request: HttpRequest) -> HttpResponse:
    advice = _("Nothing could be saved. Tell whoever runs the site; once there is room, send it again.")
    return _error(request, 507, "disk_full", _("The site's disk is full"), advice)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django takes a session that cannot be saved for one that has ended.
    if disk.note(exception):
        return _disk_full(request)
    return _error(request, 400, "bad_request", _("The site cannot take this request"), _why_bad(exception))


def _why_bad(exception: Exception) -> str:
    if isinstance(exception, RequestDataTooBig):
        return _too_large(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    if isinstance(exception, TooManyFieldsSent):
        text = _("It has more than %(most)s fields, so nothing was saved. Go back and send fewer.")
        return text % {"most": settings.DATA_UPLOAD_MAX_NUMBER_FIELDS}
    return _("The request was damaged, too large, or sent to an address other than the site's BASE_URL.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    slug = request.resolver_match.kwargs.get("slug") if request.resolver_match else None
    if slug and isinstance(request.user, User) and (left := left_by(request.user).filter(slug=slug).first()):
        return _error(request, 404, "not_found", left.title, word_departure(left))
    advice = _("There is no such page, or it is not for your eyes.")
    return _error(request, 404, "not_found", _("Nothing here"), advice)


def dead_link(request: HttpRequest) -> HttpResponse:
    advice = _(
        "It has been used, replaced or has expired. If it was yours, sign in; if not, ask for a new one."
    )
    return _error(request, 410, "dead_link", _("This link no longer works"), advice)


def starts_games(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a page that makes a game, so that nobody fills in a form that would be refused."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            check_may_run(reader(request))
        except Conflict as conflict:
            return _error(request, 403, "not_a_gm", _("You cannot start games here"), str(conflict))
        return view(request, **arguments)

    return guarded


def only_a_guest(request: HttpRequest) -> HttpResponse:
    advice = _("Your account was made to apply to a game. The rest of the site opens once a GM accepts you.")
    return _error(request, 403, "guest", _("Not open to you yet"), advice)


def server_error(request: HttpRequest) -> HttpResponse:
    if disk.note(sys.exception()) or disk.is_full():
        return _disk_full(request)
    advice = _("Orders that you saved before are safe. Go back and try again.")
    return _error(request, 500, "server_error", _("Something broke on our side"), advice)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _(
        "You signed in or out after opening it, or cookies are off. Go back, reload it and send it again."
    )
    return _error(request, 403, "stale_form", _("That form has gone stale"), advice)


def locked_out(request: HttpRequest, *details: Any) -> HttpResponse:
    minutes = int(settings.AXES_COOLOFF_TIME.total_seconds() // 60)
    advice = _("The password was wrong too many times. Try again in %(minutes)s min.") % {"minutes": minutes}
    return _error(request, 429, "locked_out", _("Too many attempts"), advice)
