"""Calls to Telegram's Bot API. Each is one try, and each way of failing has an error of its own."""

from typing import Any

from django.conf import settings

from gm.notifications import outbound

#: In UTF-16 units.
MAX_TEXT = 4096
_CLOSED_CHATS = (
    "chat not found",
    "not enough rights",
    "have no rights",
    "chat_write_forbidden",
    "peer_id_invalid",
)


class TelegramError(Exception):
    """Its text is safe to log."""


class BadToken(TelegramError):
    """Telegram does not know the site's token."""


class Blocked(TelegramError):
    """The bot may not write to this chat: it was blocked, removed or muted, or there is no such chat."""


class Moved(TelegramError):
    """The group has become a supergroup, which has another id."""

    def __init__(self, chat_id: int) -> None:
        super().__init__("The group has moved.")
        self.chat_id = chat_id


class OtherPoller(TelegramError):
    """Another program takes this bot's updates, by polling or by a webhook."""


class TooFast(TelegramError):
    def __init__(self, retry_after: float) -> None:
        super().__init__(f"Retry after {retry_after} s.")
        self.retry_after = retry_after


class BadRequest(TelegramError):
    """This call is wrong, and will be as wrong the next time."""


class Unavailable(TelegramError):
    """A passing fault of the network, the proxy or Telegram."""

    def __init__(self, obstacle: outbound.Obstacle | int, maybe_done: bool = False) -> None:
        super().__init__(f"Telegram is unavailable: {obstacle}.")
        #: What was in the way, or the HTTP status of a reply that was of no use.
        self.obstacle = obstacle
        #: The request left and no reply came, so a second try may double it.
        self.maybe_done = maybe_done


def call(method: str, /, **parameters: Any) -> Any:
    """The method's result. Parameters that are None are left out."""
    # The address is read before the token, which is changed before it: an old token meets no new address.
    api_url, proxy = settings.TELEGRAM_API_URL, settings.TELEGRAM_PROXY
    return call_as(settings.TELEGRAM_BOT_TOKEN, api_url, proxy, method, **parameters)


def call_as(token: str, api_url: str, proxy: str, method: str, /, **parameters: Any) -> Any:
    url = f"{api_url.rstrip('/')}/bot{token}/{method}"
    given = {name: value for name, value in parameters.items() if value is not None}
    try:
        reply = outbound.post(url, given, proxy, wait=given.get("timeout", 0))
    except outbound.NoReply as error:
        raise Unavailable(error.obstacle, error.sent) from None
    if reply.status == 200 and reply.data.get("ok") is True:
        return reply.data.get("result")
    raise _error(reply, str(reply.data.get("description", "")).replace(token, "…")[:200])


def _error(reply: outbound.Reply, description: str) -> TelegramError:
    # A provider's or a proxy's own 403 or 404 says nothing of the chat or the token.
    if reply.data.get("ok") is not False:
        return Unavailable(reply.status)
    match reply.status, reply.data.get("parameters"):
        case _, {"migrate_to_chat_id": int(chat_id)}:
            return Moved(chat_id)
        case 429, {"retry_after": int(seconds)}:
            return TooFast(seconds)
        case 401 | 404, _:
            return BadToken(description)
        case 403, _:
            return Blocked(description)
        case 409, _:
            return OtherPoller(description)
        case 400, _:
            closed = any(words in description.lower() for words in _CLOSED_CHATS)
            return Blocked(description) if closed else BadRequest(description)
    return Unavailable(reply.status)


def split(text: str, limit: int = MAX_TEXT) -> list[str]:
    """Plain text in pieces that each fit a message, cut between lines or else between words."""
    pieces = []
    while text.strip():
        piece = text[:limit].encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore")
        if piece != text:
            piece = piece[: piece.rfind("\n") + 1 or piece.rfind(" ") + 1 or None]
        pieces.append(piece)
        text = text[len(piece) :]
    return [piece for piece in pieces if piece.strip()]
