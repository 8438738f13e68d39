"""Keeps a page under 100 KB on the wire: the faces that would take it over that become silhouettes."""

import re

from django.http import HttpRequest, HttpResponse

from gm.web.middleware import Handler

#: In bytes, for a page's text and its pictures. The rest is for headers and a style sheet of its own.
_ROOM = 92_000
#: So much is left for pictures however long the text is, since the first of them are those that matter.
_LEAST = 26_000
#: How many times gzip shortens a long page. Its real length would vary with the page's CSRF token.
_COMPRESSION = 11
_WEIGHTS = {b"lorelei": 3_200, b"identicon": 1_400}
_MARKS = re.compile(rb'<(?:details\b[^>]*>|/summary>|/details>|img src="/faces/(\w+)/[^>]*>)')
_OPEN = re.compile(rb"\sopen[\s>]")


def bound_faces(get_response: Handler) -> Handler:
    """Middleware, since a page is put together from cached parts that know nothing of each other."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html") and not response.streaming:
            response.content = lightened(response.content)
        return response

    return middleware


def lightened(page: bytes) -> bytes:
    """A face counts once however often it is shown, and not in a closed fold, where it is not fetched."""
    room = max(_ROOM - len(page) // _COMPRESSION, _LEAST)
    if page.count(b'<img src="/faces/') * max(_WEIGHTS.values()) <= room:
        return page
    drawn: set[bytes] = set()
    # Each fold around this place: "open", or of a closed one its "summary" or its "hidden" part.
    folds: list[str] = []

    def kept(mark: re.Match[bytes]) -> bytes:
        nonlocal room
        tag, style = mark[0], mark[1]
        if not style:
            _follow(folds, tag)
        elif tag not in drawn and "hidden" not in folds:
            room -= _WEIGHTS[style]
            if room < 0:
                return b""
            drawn.add(tag)
        return tag

    return _MARKS.sub(kept, page)


def _follow(folds: list[str], tag: bytes) -> None:
    if tag == b"</details>":
        del folds[-1:]
    elif tag != b"</summary>":
        folds.append("open" if _OPEN.search(tag) else "summary")
    elif folds[-1:] == ["summary"]:
        folds[-1] = "hidden"
