"""One shape for every error: a list of code, field and message."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from django.forms import BaseForm
from django.http import Http404
from rest_framework.exceptions import NotFound
from rest_framework.response import Response
from rest_framework.views import exception_handler

from gm.contract.limits import MAX_ERRORS
from gm.contract.rules import Json, Refused
from gm.registry import Kind
from gm.turns.locking import BadArgument, Conflict


class Invalid(Exception):
    """A 400 with these errors."""

    def __init__(self, *errors: Json) -> None:
        super().__init__(*errors)
        self.errors = errors[:MAX_ERRORS]


def error(code: str, field: str, message: str) -> Json:
    # They may quote half a surrogate pair, which could not be sent back.
    field, message = (text.encode(errors="replace").decode() for text in (field, message))
    return {"code": code, "field": field, "message": message}


def dotted(*path: object) -> str:
    return ".".join(str(step) for step in path if step != "")


def of_form(form: BaseForm, place: Callable[[str], str]) -> Invalid:
    """`place` gives the path of one of the form's fields."""
    faults = ((name, fault) for name, its in form.errors.get_json_data().items() for fault in its)
    return Invalid(
        *(error(fault["code"] or "invalid", place(name), fault["message"]) for name, fault in faults)
    )


@contextmanager
def worded(kind: Kind, *within: object) -> Iterator[None]:
    """Turn the rules' refusal into errors on the parts of that field."""
    try:
        yield
    except Refused as refused:
        first = refused.problems[:MAX_ERRORS]
        errors = (error(p.code, dotted(*within, *p.path), kind.wording.problem(p)) for p in first)
        raise Invalid(*errors) from None


def handle(exception: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(exception, BadArgument):
        return Response({"errors": [error(exception.code, exception.name, str(exception))]}, status=400)
    if isinstance(exception, Conflict):
        return Response({"errors": [error(exception.code, "", str(exception))]}, status=409)
    if isinstance(exception, Invalid):
        return Response({"errors": exception.errors}, status=400)
    # Django's own message names a model, and is never translated.
    response = exception_handler(NotFound() if isinstance(exception, Http404) else exception, context)
    if response is not None:
        response.data = {"errors": list(islice(_flatten(response.data, ""), MAX_ERRORS))}
    return response


def _flatten(detail: Any, field: str) -> Iterator[Json]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _flatten(
                inner, field if name in ("detail", "non_field_errors") else dotted(field, name)
            )
    elif isinstance(detail, list):
        for place, inner in enumerate(detail):
            yield from _flatten(inner, field if isinstance(inner, str) else dotted(field, place))
    else:
        yield error(detail.code, field, str(detail))
