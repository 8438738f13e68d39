"""Which notices a person wants sent."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from gm.models import Notice, User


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
            (Notice.Cause.APPLIED, _("somebody asks to play in a game that I run")),
            (Notice.Cause.ANSWERED, _("a GM answers my application")),
        ],
    )
    follows_when_out = forms.BooleanField(
        label=_("Keep telling me of a game in which I am out"),
        help_text=_("Otherwise you hear only of its end, and of messages written to you."),
        required=False,
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(
            data, initial={"wanted": _others(user.muted), "follows_when_out": user.follows_when_out}
        )

    def muted(self) -> list[str]:
        return _others(self.cleaned_data["wanted"])


def _others(causes: list[str]) -> list[str]:
    return [cause for cause in Notice.Cause.values if cause not in causes]
