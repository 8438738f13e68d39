"""Finding a reader's pages by following his links, so that a new page is never left out."""

import html
import re
from collections import Counter, deque
from urllib.parse import parse_qs, urljoin, urlsplit

from django.conf import settings

from benchmarks.visitor import Visitor

_LINK = re.compile(r'<a\b[^>]*?\bhref="([^"#]+)')
#: A board has a link for every file, and a review has some for every order.
_MOST_QUERIES = 3


def walk(visitor: Visitor, within: str = "/") -> dict[str, str]:
    """The address of the longest page of each kind, by that kind. All are below `within`."""
    waiting, met, asked = deque([within]), {within}, Counter[str]()
    longest: dict[str, tuple[int, str]] = {}
    while waiting:
        address = waiting.popleft()
        kind = _kind(address)
        asked[kind] += 1
        if "?" in address and asked[kind] > _MOST_QUERIES:
            continue
        reply = visitor.get(address)
        if reply.status >= 400:
            raise RuntimeError(f"{address} answered {reply.status}.")
        if reply.html:
            longest[kind] = max(longest.get(kind, (0, "")), (len(reply.html), address))
        for link in [reply.location.partition("#")[0], *_LINK.findall(reply.html)]:
            target = urljoin(address, html.unescape(link))
            if target.startswith(within) and not target.startswith(settings.STATIC_URL) and target not in met:
                met.add(target)
                waiting.append(target)
    return {kind: address for kind, (_length, address) in longest.items()}


def _kind(address: str) -> str:
    """Without the game's slug, any numbers and the values in its query, unless they name a part."""
    parts = urlsplit(address)
    path = re.sub(r"(?<=/)([0-9a-f]{12}|[0-9-]+)(?=/)", "*", parts.path)
    query = parse_qs(parts.query, keep_blank_values=True)
    return "?".join([path, *(f"{key}={query[key][0]}" if key == "part" else key for key in query)])
