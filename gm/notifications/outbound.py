"""One POST of JSON to a chat service. Its address holds a token, so no error here quotes it."""

import json
from io import BytesIO
from typing import Any, Literal, NamedTuple

CONNECT_SECONDS = 10
REPLY_SECONDS = 30

Obstacle = Literal["network", "proxy", "certificate"]


class Reply(NamedTuple):
    status: int
    #: Empty unless the body was a JSON object.
    data: dict[str, Any]
    retry_after: str | None


class NoReply(Exception):
    def __init__(self, obstacle: Obstacle, sent: bool) -> None:
        super().__init__(obstacle)
        self.obstacle = obstacle
        #: Whether the request left, so that the service may have acted on it.
        self.sent = sent


def post(url: str, payload: dict[str, Any], proxy: str = "", wait: float = 0) -> Reply:
    """No redirect is followed. `wait` is how long the service was asked to hold its reply."""
    # Imported here, so that a site that uses no chat does not carry it in memory.
    import requests

    # Where a service is blocked, its name often is too, so the proxy looks that up.
    proxy = proxy.replace("socks5://", "socks5h://", 1)
    body = BytesIO(json.dumps(payload).encode())
    obstacle: Obstacle
    try:
        response = requests.post(
            url,
            data=body,
            headers={"Content-Type": "application/json"},
            proxies={"http": proxy, "https": proxy} if proxy else None,
            timeout=(CONNECT_SECONDS, REPLY_SECONDS + wait),
            allow_redirects=False,
        )
    except requests.exceptions.SSLError:
        obstacle = "certificate"
    except (OSError, ValueError):
        obstacle = "proxy" if proxy else "network"
    else:
        return Reply(response.status_code, _object(response.content), response.headers.get("Retry-After"))
    # Raised out here, so that it does not carry the first error. The kind of that error cannot tell whether
    # the request left: a stalled TLS handshake is also a "read timeout".
    raise NoReply(obstacle, sent=body.tell() > 0)


def _object(content: bytes) -> dict[str, Any]:
    try:
        data = json.loads(content)
    except ValueError:
        return {}
    return data if isinstance(data, dict) else {}
