from django import forms
from django.http import QueryDict

from gm.accounts import link_tokens
from gm.registry import Practice
from gm.turns.submitting import SALT_PATTERN


class PracticeForm(forms.Form):
    form_key = forms.SlugField(max_length=32)
    salt = forms.RegexField(SALT_PATTERN, required=False)

    def __init__(self, data: QueryDict, practice: Practice) -> None:
        super().__init__(data)
        self.fields["side"] = forms.ChoiceField(choices=practice.sides.items(), required=False)

    def key(self) -> str:
        """Another button on the same page starts another game."""
        return link_tokens.digest(f"{self.cleaned_data['form_key']} {self.cleaned_data['side']}")[:32]
