"""Makes DRF views of plain functions. One declaration says what a route reads, answers and documents."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpResponse
from django.urls import URLPattern, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from gm.api.fields import ErrorsSerializer
from gm.api.parsers import KEY_HEADER, check_size
from gm.contract.limits import MAX_PAGE
from gm.web.throttling import HeavyRate

Shape = type[Serializer[Any]]
Action = TypeVar("Action", bound=Callable[..., Any])
_KEY = OpenApiParameter(
    KEY_HEADER,
    location=OpenApiParameter.HEADER,
    description="The same request with the same key is done once.",
)


class Paging(PageNumberPagination):
    page_size, page_size_query_param, max_page_size = 50, "page_size", MAX_PAGE

    def get_next_link(self) -> str | None:
        return self._at_base_url(super().get_next_link())

    def get_previous_link(self) -> str | None:
        return self._at_base_url(super().get_previous_link())

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        # DRF's own says that the links may be null in the words of OpenAPI 3.0.
        link = {"type": ["string", "null"]}
        keys = {"count": {"type": "integer"}, "next": link, "previous": link, "results": schema}
        return {"type": "object", "required": list(keys), "properties": keys}

    def _at_base_url(self, link: str | None) -> str | None:
        # Behind a proxy the request may seem to be plain HTTP, and a token must not be sent that way.
        return link and f"{settings.BASE_URL}/{link.split('/', 3)[3]}"


@dataclass(frozen=True)
class Operation:
    """Decorates a function that takes the request, the parts of the address, and any `body` and `query`."""

    method: str
    #: None for no content. With `file`, the function gives a JSON text.
    reply: Shape | None = None
    body: Shape | None = None
    query: Shape | None = None
    paged: bool = False
    file: bool = False
    #: It reads the body itself.
    upload: bool = False
    #: It counts against the lower rate too.
    heavy: bool = False
    #: It reads the Idempotency-Key.
    keyed: bool = False

    def __call__(self, action: Action) -> Action:
        _OPERATIONS[action] = self
        return action

    def answer(self, action: Callable[..., Any], request: Request, given: dict[str, Any]) -> HttpResponse:
        if self.heavy:
            HeavyRate().allow_request(request, APIView())
        if self.body:
            check_size(request)
            given["body"] = _read(self.body, request.data)
        if self.query:
            given["query"] = _read(self.query, request.query_params.dict())
        result = action(request, **given)
        if self.file:
            return HttpResponse(result, content_type="application/json")
        if self.reply is None:
            return Response(status=204)
        if not self.paged:
            return Response(self.reply(result).data)
        paging = Paging()
        return paging.get_paginated_response(
            self.reply(paging.paginate_queryset(result, request), many=True).data
        )

    def handler(self, action: Callable[..., Any]) -> Callable[..., HttpResponse]:
        def handle(view: APIView, request: Request, **address: Any) -> HttpResponse:
            return self.answer(action, request, address)

        reply = OpenApiTypes.OBJECT if self.file else self.reply and self.reply(many=self.paged)
        summary, _gap, details = (action.__doc__ or "").partition("\n\n")
        return extend_schema(
            operation_id=action.__name__,
            summary=summary.rstrip("."),
            description=" ".join(details.split()),
            tags=[action.__module__.rpartition(".")[2]],
            parameters=[*([self.query] if self.query else []), *([_KEY] if self.keyed else [])],
            request=OpenApiTypes.OBJECT if self.upload else self.body,
            responses={200 if reply else 204: reply, "4XX": ErrorsSerializer},
        )(handle)


_OPERATIONS: dict[Callable[..., Any], Operation] = {}


def _read(shape: Shape, data: Any) -> Any:
    serializer = shape(data=data)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


def route(address: str, *actions: Callable[..., Any]) -> URLPattern:
    handlers = {_OPERATIONS[each].method.lower(): _OPERATIONS[each].handler(each) for each in actions}
    view: type[APIView] = type("Route", (APIView,), handlers | {"pagination_class": Paging})
    return path(address, view.as_view(), name=f"api-{actions[0].__name__.replace('_', '-')}")
