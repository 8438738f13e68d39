import re

from django import forms
from django.utils.translation import gettext_lazy as _

from gm.notifications.channels.base import ChannelType, NotDelivered, Text
from gm.web.forum.dialects import Markdown

_WEBHOOK = re.compile(
    r"(?:https://(?:\w+\.)?discord(?:app)?\.com/api/(?:v\d+/)?webhooks/)?(\d{15,22})[/ ]+([\w-]{20,100})/?",
    re.ASCII,
)


class DiscordForm(forms.Form):
    address = forms.CharField(
        label=_("Discord webhook"),
        help_text=_("Make a webhook in a channel's settings, under Integrations, and paste its URL."),
        max_length=254,
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def clean_address(self) -> str:
        if found := _WEBHOOK.fullmatch(self.cleaned_data["address"]):
            return "/".join(found.groups())
        raise forms.ValidationError(_("This is neither a Discord webhook's URL nor its id and token."))


def send(address: str, text: Text) -> None:
    # Imported here, so that a site that uses no chat does not carry them in memory.
    from apprise import NotifyFormat
    from apprise.plugins.discord import NotifyDiscord

    webhook_id, token = address.split("/")
    hook = NotifyDiscord(webhook_id, token, avatar=False, format="text", redirect=False)
    if not hook.notify(body=f"{Markdown().escape(text.body)}\n{text.link}", body_format=NotifyFormat.TEXT):
        raise NotDelivered


def _webhook_id(address: str) -> str:
    """The address without the token, which is the webhook's password."""
    return address.partition("/")[0]


CHANNEL = ChannelType(3, DiscordForm, send, shown=_webhook_id)
