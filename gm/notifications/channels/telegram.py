from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from gm.contract.matching import plain_number
from gm.notifications.channels.base import ChannelType
from gm.notifications.telegram_letters import send


class _ChatId(forms.RegexField):
    def to_python(self, value: object) -> str:
        return plain_number(super().to_python(value) or "")


class TelegramForm(forms.Form):
    address = _ChatId(
        r"\A-?[0-9]{1,20}\Z",
        strip=True,
        label=_("Telegram chat id"),
        error_messages={"invalid": _("A chat id is a number, not a name.")},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        hint = _(
            "First press Start in a chat with @%(bot)s, or it may not write to you. Your chat id is your "
            "Telegram user id, which a bot such as @userinfobot will tell you."
        )
        self.fields["address"].help_text = hint % {"bot": settings.TELEGRAM_BOT_NAME}


CHANNEL = ChannelType(2, TelegramForm, send, is_set_up=lambda: bool(settings.TELEGRAM_BOT_TOKEN))
