"""The hidden part of every form that saves a submission."""

from typing import Any

from django import forms

from gm.contract.limits import LARGEST
from gm.contract.rules import Json
from gm.turns.submitting import SALT_PATTERN, Sending


class StampForm(forms.Form):
    """What every form that saves a submission carries: what its page had seen, and a salt."""

    turn = forms.IntegerField(min_value=0, max_value=LARGEST)
    revision = forms.IntegerField(min_value=0, max_value=LARGEST)
    salt = forms.RegexField(SALT_PATTERN, required=False)

    def sending(self, content: Json, **parts: Any) -> Sending:
        return Sending(content=content, **parts, **self.cleaned_data)
