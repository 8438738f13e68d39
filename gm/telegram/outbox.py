"""Writing what the bot is to say. It is stored with the change that it tells of, and sent afterwards."""

from collections.abc import Sequence

from gm.models import Chat, ChatMessage, ChatSeat
from gm.notifications import bot_api

#: A label, and the data that a press brings back.
Button = tuple[str, str]


def say(chat: Chat, *lines: str, buttons: Sequence[Button] = ()) -> None:
    """Something that holds no secret."""
    _queue(chat, None, bot_api.split("\n\n".join(filter(None, lines))), buttons, "")


def confide(tie: ChatSeat, parts: Sequence[str], buttons: Sequence[Button] = (), edition: str = "") -> None:
    """Something that only the seat's player may read."""
    assert tie.chat.agreed, "No secret goes to a chat that has not asked for it."
    _queue(tie.chat, tie, parts, buttons, edition)


def _queue(
    chat: Chat, tie: ChatSeat | None, parts: Sequence[str], buttons: Sequence[Button], edition: str
) -> None:
    queued = [ChatMessage(chat=chat, seat=tie, text=part) for part in parts]
    queued[-1].buttons, queued[-1].edition = list(buttons), edition
    ChatMessage.objects.bulk_create(queued)
