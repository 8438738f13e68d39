"""One try at one channel. The hosts are fixed here or by the operator: no user's text is read as a URL."""

import html

from django.conf import settings
from django.core.mail import send_mail

from gm.models import Channel
from gm.web.forum.dialects import Markdown


class NotDelivered(Exception):
    pass


def send(channel: Channel, subject: str, body: str, link: str) -> None:
    if channel.kind == Channel.Kind.EMAIL:
        send_mail(subject, f"{body}\n\n{link}\n", None, [channel.address])
    elif not _to_chat(channel, body, link):
        raise NotDelivered


def _to_chat(channel: Channel, body: str, link: str) -> bool:
    # Imported here, so that a site that uses no chat does not carry them in memory.
    from apprise import NotifyFormat
    from apprise.plugins.discord import NotifyDiscord
    from apprise.plugins.telegram import NotifyTelegram

    if channel.kind == Channel.Kind.TELEGRAM:
        chat = NotifyTelegram(  # type: ignore[no-untyped-call]
            settings.TELEGRAM_BOT_TOKEN, [channel.address], detect_owner=False, format="html", redirect=False
        )
        text = html.escape(f"{body}\n{link}", quote=False)
        return bool(chat.notify(body=text, body_format=NotifyFormat.HTML))
    webhook_id, token = channel.address.split("/")
    hook = NotifyDiscord(webhook_id, token, avatar=False, format="text", redirect=False)
    return bool(hook.notify(body=f"{Markdown().escape(body)}\n{link}", body_format=NotifyFormat.TEXT))
