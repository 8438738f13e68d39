"""Where a person wants his notices. Each address is cut down to parts that cannot name another host."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from gm.contract.matching import plain_number
from gm.models import Channel, Notice

_WEBHOOK = re.compile(
    r"(?:https://(?:\w+\.)?discord(?:app)?\.com/api/(?:v\d+/)?webhooks/)?(\d{15,22})[/ ]+([\w-]{20,100})/?",
    re.ASCII,
)


class EmailForm(forms.Form):
    address = forms.EmailField(
        label=_("E-mail address"),
        help_text=_("Once you confirm it, it can also reset a lost password. Nobody else sees it."),
        max_length=254,
    )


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


FORMS: dict[str, type[forms.Form]] = {
    Channel.Kind.EMAIL: EmailForm,
    Channel.Kind.TELEGRAM: TelegramForm,
    Channel.Kind.DISCORD: DiscordForm,
}


class CausesForm(forms.Form):
    wanted = forms.MultipleChoiceField(
        label=_("Send me a notice when"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        choices=[
            (Notice.Cause.PUBLISHED, _("a turn is published")),
            (Notice.Cause.DEADLINE, _("a deadline is near and I have sent no orders")),
            (Notice.Cause.MESSAGE, _("I get a message")),
            (Notice.Cause.ANNOUNCED, _("something is announced, such as a pause or a new deadline")),
            (Notice.Cause.DRAFT, _("a turn is ready for my review")),
            (Notice.Cause.FAILED, _("a turn of a game that I run cannot be resolved")),
        ],
    )

    def __init__(self, data: Any, muted: list[str]) -> None:
        super().__init__(data, initial={"wanted": _others(muted)})

    def muted(self) -> list[str]:
        return _others(self.cleaned_data["wanted"])


def _others(causes: list[str]) -> list[str]:
    return [cause for cause in Notice.Cause.values if cause not in causes]
