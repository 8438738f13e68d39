"""Sending a letter to a Telegram chat."""

from collections.abc import Iterator
from contextlib import contextmanager

from gm.notifications import bot_api
from gm.notifications.channels.base import Text
from gm.notifications.failures import Closed, Final, Locked, Passing, Reason, Throttled, no_reply


def send(address: str, text: Text) -> str | None:
    with as_failures():
        try:
            _say(int(address), text)
        except bot_api.Moved as moved:
            _say(moved.chat_id, text)
            return str(moved.chat_id)
    return None


def _say(chat_id: int, text: Text) -> None:
    # With no `parse_mode`, a game's name stays text.
    message = f"{text.body}\n{text.link}"
    bot_api.call("sendMessage", chat_id=chat_id, text=message, link_preview_options={"is_disabled": True})


@contextmanager
def as_failures() -> Iterator[None]:
    try:
        yield
    except bot_api.BadToken:
        raise Locked(Reason.TOKEN) from None
    except bot_api.Blocked:
        raise Closed(Reason.BLOCKED) from None
    except bot_api.TooFast as error:
        raise Throttled(error.retry_after) from None
    except bot_api.Unavailable as error:
        if isinstance(error.obstacle, int):
            raise Passing(Reason.BUSY if error.obstacle >= 429 else Reason.NETWORK) from None
        raise no_reply(error.obstacle, error.maybe_done) from None
    except bot_api.TelegramError:
        raise Final(Reason.REJECTED) from None
