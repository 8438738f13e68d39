"""Draws the faces and emblems that pages link to."""

import json
import re
from functools import cache
from importlib.resources import files
from typing import Any

from django.http import HttpRequest, HttpResponse

from gm.accounts import link_tokens
from gm.contract.matching import fold
from gm.web.middleware import Handler


def _variants(*numbers: int) -> list[str]:
    return [f"variant{number:02}" for number in numbers]


#: DiceBear's styles, with the options that keep a face serious. Both are CC0.
_OPTIONS: dict[str, dict[str, Any]] = {
    "lorelei": {
        "mouthVariant": ["sad03", "sad04", "sad05", "sad09", "happy14", "happy18"],
        "eyesVariant": _variants(2, 4, 6, 8, 10, 12, 20, 23),
        "eyebrowsVariant": _variants(3, 10, 11, 12, 13),
        "hairVariant": _variants(*(number for number in range(1, 49) if number not in (26, 34))),
        "hairColor": ["1d1b1a", "3b302a", "5f5a54", "7d4426"],
        "glassesProbability": 25,
        "beardProbability": 0,
        "hairAccessoriesProbability": 0,
        "scale": 1.1,
    },
    "identicon": {"rowColor": ["74500a"], "scale": 0.58},
}
_ADDRESS = re.compile(rf"/faces/({'|'.join(_OPTIONS)})/([0-9a-f]{{16}})\.svg")
#: Private, since a shared cache's hit would tell that somebody has seen that code.
_KEPT = "private, max-age=31536000, immutable"


def address(code: str, emblem: bool = False) -> str:
    """Follows from the code alone, so a code that nobody has gets a picture like any other."""
    return f"/faces/{'identicon' if emblem else 'lorelei'}/{link_tokens.digest(fold(code))[:16]}.svg"


def serve(get_response: Handler) -> Handler:
    """Middleware. As a view it would read the session, and a browser would drop it at each new cookie."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method not in ("GET", "HEAD") or not (asked := _ADDRESS.fullmatch(request.path)):
            return get_response(request)
        return HttpResponse(_draw(*asked.groups()), "image/svg+xml", headers={"Cache-Control": _KEPT})

    return middleware


def _draw(style: str, seed: str) -> str:
    # Imported on first use, since it takes a third of a second that no command needs.
    from dicebear import Avatar

    return Avatar(_style(style), {"seed": seed, **_OPTIONS[style]}).to_string()


@cache
def _style(name: str) -> Any:
    from dicebear import Style

    return Style(json.loads(files("dicebear_styles").joinpath(f"{name}.json").read_bytes()))
