from django import forms
from django.http import QueryDict

from gm.accounts import link_tokens
from gm.models.games import LESSON
from gm.registry import Practice
from gm.turns.submitting import SALT_PATTERN


class PracticeForm(forms.Form):
    form_key = forms.SlugField(max_length=32)
    salt = forms.RegexField(SALT_PATTERN, required=False)

    def __init__(self, data: QueryDict, practice: Practice) -> None:
        super().__init__(data)
        levels, sizes = [(key, key) for key in (LESSON, *practice.levels)], [(n, n) for n in practice.sizes]
        self.fields["side"] = forms.ChoiceField(
            choices=[(key, key) for key in practice.sides], required=False
        )
        self.fields["level"] = forms.ChoiceField(choices=levels, required=False)
        self.fields["seats"] = forms.TypedChoiceField(
            choices=sizes, coerce=int, empty_value=None, required=False
        )

    def key(self) -> str:
        """Another choice on the same page starts another game."""
        chosen = (self.cleaned_data[name] for name in ("form_key", "side", "level", "seats"))
        return link_tokens.digest(" ".join(map(str, chosen)))[:32]
