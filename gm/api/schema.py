"""The OpenAPI schema, and the page that shows it. Both are public."""

from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.http import require_safe
from drf_spectacular.authentication import SessionScheme
from pydantic import TypeAdapter

from gm.contract.rules import Json
from gm.registry import KINDS
from gm.web.middleware import POLICY


class _Session(SessionScheme):  # type: ignore[no-untyped-call]  # Defining it registers it.
    target_class = "gm.api.authentication.Session"


@login_not_required
@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(generated())


@cache
def generated() -> Json:
    # Imported here, since most processes are never asked.
    from drf_spectacular.generators import SchemaGenerator

    with translation.override("en"):
        made: Json = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return made


@login_not_required
@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    response = render(request, "api_docs.html")
    # Swagger UI's style sheet holds its icons.
    response["Content-Security-Policy"] = f"{POLICY}; img-src 'self' data:"
    return response


def add_the_games_shapes(result: Json, **_context: Any) -> Json:
    """What the rules read is described by the very models that they read it with."""
    schemas, apis = result["components"]["schemas"], {kind.pages.folder: kind.api for kind in KINDS.values()}
    for name, shapes in (
        ("AnySubmission", {folder: api.submissions for folder, api in apis.items()}),
        ("AnyRuling", {folder: api.rulings for folder, api in apis.items()}),
    ):
        schemas[name] = {"anyOf": [_described(schemas, *each) for each in shapes.items()]}
    return result


def _described(schemas: Json, folder: str, shape: Any) -> Json:
    prefix = folder.title().replace("-", "")
    described = TypeAdapter(shape).json_schema(ref_template=f"#/components/schemas/{prefix}{{model}}")
    schemas.update({prefix + name: part for name, part in described.pop("$defs", {}).items()})
    return described | {"title": prefix}
