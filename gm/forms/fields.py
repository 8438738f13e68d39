"""What the forms of the host and of its games share."""

from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.http import HttpRequest, QueryDict
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from gm.limits import MAX_PROSE


class ProseField(forms.CharField):
    """People's own words, in Markdown."""

    def __init__(self, **options: Any) -> None:
        hint = _("Markdown works: **bold**, *italic*, > quote, [link](https://…).")
        super().__init__(
            **{"help_text": hint} | options, max_length=MAX_PROSE, widget=forms.Textarea({"rows": 4})
        )

    def to_python(self, value: Any) -> str:
        # A browser counts a line break as one character, but sends two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class LongSelect(forms.Select):
    """For hundreds of options, each of which Django would render from a template of its own."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        rows = ((key, " selected" if key == (value or "") else "", label) for key, label in self.choices)
        options = format_html_join("", '<option value="{}"{}>{}</option>', rows)
        own = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{}>{}</select>', name, own, options)


def set_choices(form: forms.BaseForm, name: str, choices: list[tuple[Any, Any]]) -> None:
    field = form.fields[name]
    assert isinstance(field, forms.ChoiceField)
    field.choices = choices


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to. `request.POST or None` would take an empty POST for a GET."""
    return request.POST if request.method == "POST" else None
