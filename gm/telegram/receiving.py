"""Dealing with an update exactly once: its mark, its effect and its answer are written together."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.utils import translation
from django.utils.translation import gettext as _

from gm.contract.limits import MAX_UNSENT
from gm.models import Channel, Chat, ChatUpdate
from gm.notifications import stops
from gm.telegram import linking, ties
from gm.telegram.outbox import say
from gm.telegram.private import Conversation
from gm.telegram.updates import Message, Place, Sender, Update
from gm.turns.locking import Conflict

logger = logging.getLogger(__name__)


@transaction.atomic
def receive(update: Update) -> None:
    bot = settings.TELEGRAM_BOT_TOKEN.partition(":")[0]
    if not ChatUpdate.objects.get_or_create(key=f"{bot} {update.update_id}")[1]:
        return
    if message := update.message:
        if message.chat.is_private:
            # He has written, so the bot is not blocked.
            for channel in Channel.objects.filter(kind=ties.CHANNEL, address=message.chat.id).exclude(
                stopped=""
            ):
                stops.restart(channel)
            _answer(message.chat, message.sender, lambda chat: Conversation(chat).hear(message))
        else:
            _in_group(message)
    elif (edited := update.edited_message) and edited.chat.is_private:
        _answer(edited.chat, edited.sender, lambda chat: Conversation(chat).hear_edit(edited))
    elif (press := update.callback_query) and press.message and press.message.chat.is_private:
        _answer(press.message.chat, press.sender, lambda chat: Conversation(chat).press(press.data))
    elif (change := update.my_chat_member) and change.new_chat_member.status in ("kicked", "left"):
        for chat in Chat.objects.filter(number=change.chat.id):
            ties.silence(chat)


def _in_group(message: Message) -> None:
    """A bot that is made an admin gets all of a group's talk, so it answers only its own commands."""
    if message.migrate_to_chat_id:
        for chat in Chat.objects.filter(number=message.chat.id):
            ties.follow(chat, message.migrate_to_chat_id)
    elif (command := message.command()) and command[1] in ("", settings.TELEGRAM_BOT_NAME.lower()):
        token = command[2] if command[0] == "start" else ""
        _answer(message.chat, message.sender, lambda chat: _tell_group(chat, token))


def _tell_group(chat: Chat, token: str) -> None:
    if token:
        say(chat, linking.redeem(chat, token, private=False))
    else:
        say(chat, _("A group gets only public news. For sheets and orders, write to me in private."))


def _answer(place: Place, sender: Sender, act: Callable[[Chat], None]) -> None:
    spoken = sender.language_code.partition("-")[0]
    language = spoken if spoken in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
    # Not `update_or_create`: on PostgreSQL its lock would hold up whoever has a game's, and writes here.
    chat, _made = Chat.objects.get_or_create({"language": language}, number=place.id)
    Chat.objects.filter(pk=chat.pk).exclude(name=place.name).update(name=place.name)
    # Telegram takes one answer a second, so a flood would otherwise be answered for hours.
    if chat.outbox.count() >= MAX_UNSENT:
        return
    with translation.override(chat.language):
        try:
            with transaction.atomic():
                act(chat)
        except Conflict as conflict:
            say(chat, str(conflict))
        except (OperationalError, InterfaceError):
            # The database is at fault and not the update, which Telegram will bring again.
            raise
        except Exception:
            logger.exception("The bot could not deal with an update.")
            say(chat, _("Something went wrong on the site, and nothing was saved. Tell your GM."))
