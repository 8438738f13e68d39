"""Form fields that players' and GMs' forms share."""

from typing import Any

from django import forms
from django_stubs_ext import StrOrPromise

from factions.rules.classes import AUTHORS
from gm.contract.limits import MAX_TYPED
from gm.contract.matching import fold, tidy


class TypedField(forms.CharField):
    """A code or a name on one line; one that matching would ignore altogether counts as empty."""

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"autocomplete": "off", "spellcheck": "false"})
        super().__init__(max_length=MAX_TYPED, required=False, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        text = tidy(super().to_python(value) or "")
        return text if fold(text) else ""


def tick(label: str, hint: StrOrPromise = "") -> forms.Field:
    return forms.BooleanField(label=label, help_text=hint, required=False)


def class_field(class_: str) -> str:
    """The name of a class's field. One that the GM named could be any other field's, or unfit for an id."""
    return class_ if class_ in AUTHORS else f"class_{class_.encode().hex()}"
