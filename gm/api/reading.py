"""How every route of the API reads a request."""

from typing import Any

from rest_framework import authentication, parsers
from rest_framework.exceptions import ParseError

MAX_DEPTH = 20


class CountedBasic(authentication.BasicAuthentication):
    """Gives the sign-in lock Django's own request.

    On DRF's wrapper its verdict would be lost, and a body that fails to parse would leave a guess uncounted.
    """

    def authenticate_credentials(self, userid: str, password: str, request: Any = None) -> Any:
        return super().authenticate_credentials(userid, password, request._request)


class ShallowJSON(parsers.JSONParser):
    """Refuses nesting that would overflow the stack, here or in whatever reads the data next."""

    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            data = super().parse(*args, **kwargs)
        except RecursionError:
            pass
        else:
            if _fits(data, MAX_DEPTH):
                return data
        raise ParseError


def _fits(data: object, depth: int) -> bool:
    inner = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return depth > 0 and all(_fits(each, depth - 1) for each in inner)
