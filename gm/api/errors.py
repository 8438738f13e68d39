"""One shape for every error: a list of code, field and message."""

from collections.abc import Iterator
from typing import Any

from django.http import Http404
from rest_framework.exceptions import NotFound
from rest_framework.response import Response
from rest_framework.views import exception_handler

from gm.contract import Json
from gm.services.locking import Conflict


def error(code: str, field: str, message: str) -> Json:
    return {"code": code, "field": field, "message": message}


def handle(exception: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(exception, Conflict):
        return Response({"errors": [error(exception.code, "", str(exception))]}, status=409)
    # Django's own message names a model, and is never translated.
    response = exception_handler(NotFound() if isinstance(exception, Http404) else exception, context)
    if response is not None:
        response.data = {"errors": list(_flatten(response.data, ""))}
    return response


def _flatten(detail: Any, field: str) -> Iterator[Json]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _flatten(inner, "" if name in ("detail", "non_field_errors") else name)
    elif isinstance(detail, list):
        for inner in detail:
            yield from _flatten(inner, field)
    else:
        yield error(detail.code, field, str(detail))
