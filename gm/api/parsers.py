"""How every route of the API reads a request."""

from math import isfinite
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import parsers
from rest_framework.exceptions import ParseError
from rest_framework.request import Request

from gm.accounts import link_tokens
from gm.contract.limits import MAX_BODY, MAX_DEPTH, MAX_VALUES
from gm.files.sizes import levels

KEY_HEADER = "Idempotency-Key"


class ShallowJSON(parsers.JSONParser):
    """Refuses nesting that would overflow the stack, and more values than can each be given an error."""

    def parse(self, *args: Any, **kwargs: Any) -> Any:
        too_deep = ParseError(_("The body may be nested at most %(most)s deep.") % {"most": MAX_DEPTH})
        try:
            data = super().parse(*args, **kwargs)
        except RecursionError:
            raise too_deep from None
        values = 0
        for depth, level in enumerate(levels(data), 1):
            values += len(level)
            if depth > MAX_DEPTH:
                raise too_deep
            if values > MAX_VALUES:
                text = _("The body may have at most %(most)s values.")
                raise ParseError(text % {"most": MAX_VALUES}, "too_large")
        return data


def check_size(request: Request, most: int = MAX_BODY, refusal: str = "") -> None:
    """Before any of it is read."""
    length = request.META.get("CONTENT_LENGTH") or "0"
    if not (length.isdecimal() and len(length) < 20) or int(length) > most:
        raise ParseError(
            refusal or _("The body may have at most %(most)s bytes.") % {"most": most}, "too_large"
        )


def is_storable(data: object) -> bool:
    """JSON can spell a NUL, half a surrogate pair and an endless number. A database takes none of them."""
    if isinstance(data, dict | list):
        return all(map(is_storable, [*data, *data.values()] if isinstance(data, dict) else data))
    if isinstance(data, str):
        return not any(sign == "\0" or "\ud800" <= sign <= "\udfff" for sign in data)
    return not isinstance(data, float) or isfinite(data)


def form_key(request: Request) -> str:
    """What the services know a repeated request by. Without the header, each request is a new one."""
    key = request.headers.get(KEY_HEADER)
    return link_tokens.digest(ascii(key))[:32] if key else link_tokens.new()
