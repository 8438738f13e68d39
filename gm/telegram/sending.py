"""Emptying the outbox: each chat's messages in order, and no faster than Telegram takes them."""

import logging
from datetime import timedelta

from django.db.models import Min
from django.utils import timezone

from gm.games import sent_sheets
from gm.models import Chat, ChatMessage
from gm.notifications import bot_api
from gm.telegram import ties

logger = logging.getLogger(__name__)

#: Seconds between two messages to a person, and to a group.
PACE, GROUP_PACE = 1, 3
#: Seconds after a failure that may pass.
RETRY = 10


def send_due() -> None:
    """The first message of each chat that may be written to now."""
    due = ChatMessage.objects.filter(chat__next_at__lte=timezone.now())
    for first in sorted(due.values("chat").annotate(first=Min("pk")).values_list("first", flat=True)):
        # Read only now, since its seat may have changed hands while another was sent.
        for message in due.filter(pk=first).select_related("chat", "seat__seat"):
            _try(message)


def _try(message: ChatMessage) -> None:
    chat = message.chat
    # Set before the try, so that a second sender leaves the chat alone.
    if not _put_off(chat, RETRY):
        return
    try:
        _send(message)
    except bot_api.TooFast as error:
        _put_off(chat, error.retry_after)
    except bot_api.Moved as moved:
        ties.follow(chat, moved.chat_id)
        _put_off(chat, 0)
    except bot_api.Blocked:
        ties.silence(chat)
        chat.outbox.filter(pk__lte=message.pk).delete()
        _put_off(chat, 0)
    except bot_api.BadRequest as error:
        logger.error("Telegram refused a message of the bot: %s", error)
        ChatMessage.objects.filter(pk=message.pk).delete()
    except bot_api.TelegramError:
        # The poller meets the same fault, and logs it once.
        return
    else:
        _sent(message)


def _put_off(chat: Chat, seconds: float) -> bool:
    was, chat.next_at = chat.next_at, timezone.now() + timedelta(seconds=seconds)
    return bool(Chat.objects.filter(pk=chat.pk, next_at=was).update(next_at=chat.next_at))


def _send(message: ChatMessage) -> None:
    """As plain text, so that nobody's words are taken for markup."""
    rows = [[{"text": label, "callback_data": data}] for label, data in message.buttons]
    bot_api.call(
        "sendMessage",
        chat_id=message.chat.number,
        text=message.text,
        reply_markup={"inline_keyboard": rows} if rows else None,
        link_preview_options={"is_disabled": True},
    )


def _sent(message: ChatMessage) -> None:
    if message.edition and message.seat and ChatMessage.objects.filter(pk=message.pk).exists():
        sent_sheets.mark(message.seat.seat, message.edition, True, None)
    ChatMessage.objects.filter(pk=message.pk).delete()
    _put_off(message.chat, GROUP_PACE if message.chat.number < 0 else PACE)
