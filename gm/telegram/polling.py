"""The bot's two threads: one asks Telegram for updates, and one sends. The site needs no public address."""

import logging
import threading
from contextlib import suppress

from django.conf import settings
from django.db import close_old_connections
from django.utils import timezone, translation
from pydantic import ValidationError

from gm.contract.rules import Json
from gm.models import Chat, ChatUpdate, Heartbeat
from gm.notifications import bot_api
from gm.runtime import heartbeat
from gm.settings import live
from gm.telegram import posts, sending, ties, updates
from gm.telegram.private import commands
from gm.telegram.receiving import receive

logger = logging.getLogger(__name__)

#: How long Telegram is asked to hold a poll, and how many updates it gives at most.
WAIT_SECONDS, BATCH = 20, 100
#: Seconds before the next poll after a failure, and between two looks at the settings and the outbox.
RETRY_SECONDS, IDLE_SECONDS = 10, 1


class Poller:
    def __init__(self) -> None:
        #: The token that the offset and the menu are for.
        self.token = ""
        #: Confirms the last batch, and is used once: after a quiet week Telegram's ids start anywhere.
        self.offset: int | None = None

    def poll(self, wait: int = WAIT_SECONDS) -> None:
        token, api = settings.TELEGRAM_BOT_TOKEN, settings.TELEGRAM_API_URL
        if token != self.token:
            self.offset = None
            _set_menu()
            self.token = token
        batch = bot_api.call(
            "getUpdates", offset=self.offset, timeout=wait, limit=BATCH, allowed_updates=updates.KINDS
        )
        heard_at, self.offset = timezone.now(), None
        # The site's owner may have changed the bot during the wait.
        live.refresh()
        if (token, api) != (settings.TELEGRAM_BOT_TOKEN, settings.TELEGRAM_API_URL):
            return
        for each in batch:
            _take(each)
            self.offset = each["update_id"] + 1
        if len(batch) < BATCH:
            heartbeat.stamp(Heartbeat.TELEGRAM, heard_at)
        if batch:
            _forget()


def _take(data: Json) -> None:
    try:
        update = updates.Update.model_validate(data)
    except ValidationError:
        logger.warning("Telegram's update %s has a shape that the bot does not know.", data["update_id"])
        return
    receive(update)
    if update.callback_query:
        # It only stops the button's spinner: the answer is a message.
        with suppress(bot_api.TelegramError):
            bot_api.call("answerCallbackQuery", callback_query_id=update.callback_query.id)


def _set_menu() -> None:
    for code, _name in settings.LANGUAGES:
        with translation.override(code), suppress(bot_api.BadRequest, bot_api.TooFast):
            menu = [{"command": name, "description": about} for name, about in commands().items()]
            language = None if code == settings.LANGUAGE_CODE else code
            bot_api.call("setMyCommands", commands=menu, language_code=language)


def _forget() -> None:
    """Old updates, and the chats of strangers who have had their answer."""
    ChatUpdate.objects.filter(created_at__lt=timezone.now() - ChatUpdate.KEPT).delete()
    idle = Chat.objects.filter(next_at__lt=timezone.now() - ChatUpdate.KEPT)
    idle.filter(account=None, seats=None, games=None, outbox=None).delete()


def start(stop: threading.Event) -> None:
    """They idle while the site has no bot, since its owner can give it one at any time."""
    for work in (_keep_polling, _keep_sending):
        threading.Thread(target=work, args=[stop], name="telegram", daemon=True).start()


def _keep_polling(stop: threading.Event) -> None:
    poller, fault, pause = Poller(), "", 0.0
    while not stop.wait(pause):
        try:
            live.refresh()
            close_old_connections()
            if ties.has_bot():
                poller.poll()
            fault, pause = "", 0 if ties.has_bot() else IDLE_SECONDS
        except bot_api.TelegramError as error:
            if fault != (fault := word_fault(error)):
                logger.warning(fault)
            pause = error.retry_after if isinstance(error, bot_api.TooFast) else RETRY_SECONDS
        except Exception:
            logger.exception("The bot could not take its updates.")
            pause = RETRY_SECONDS


def word_fault(error: bot_api.TelegramError) -> str:
    if isinstance(error, bot_api.OtherPoller):
        return "Another program takes the Telegram bot's messages. Stop it, or give this site its own bot."
    if isinstance(error, bot_api.BadToken):
        return "Telegram does not know the bot's token."
    return f"The Telegram bot gets no messages. {error}"


def _keep_sending(stop: threading.Event) -> None:
    pause: float = IDLE_SECONDS
    while not stop.wait(pause):
        try:
            live.refresh()
            close_old_connections()
            if ties.has_bot():
                posts.queue_due()
                sending.send_due()
            pause = IDLE_SECONDS / 2 if ties.has_bot() else IDLE_SECONDS
        except Exception:
            logger.exception("The bot could not send its messages.")
            pause = RETRY_SECONDS
