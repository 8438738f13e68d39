"""What the forms of the host and of its games share."""

import re
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from gm.contract.limits import MAX_MESSAGE, MAX_PROSE

#: The names of the fields in which people write at length.
_PROSE = re.compile("text|request|speech|reason|prose-.*")


class ProseField(forms.CharField):
    """People's own words, in Markdown."""

    def __init__(self, most: int = MAX_PROSE, rows: int = 4, **options: Any) -> None:
        hint = _("Markdown works: **bold**, *italic*, > quote, [link](https://…).")
        super().__init__(
            **{"help_text": hint} | options, max_length=most, widget=forms.Textarea({"rows": rows})
        )

    def to_python(self, value: Any) -> str:
        # A browser counts a line break as one character, but sends two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class MessageField(ProseField):
    """A player's message. It is not cut short in the browser, which would do so in silence."""

    def __init__(self, **options: Any) -> None:
        super().__init__(MAX_MESSAGE, **{"help_text": ""} | options)
        del self.widget.attrs["maxlength"]


def set_choices(form: forms.BaseForm, name: str, choices: list[tuple[Any, Any]]) -> None:
    field = form.fields[name]
    assert isinstance(field, forms.ChoiceField)
    field.choices = choices


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to. `request.POST or None` would take an empty POST for a GET."""
    return request.POST if request.method == "POST" else None


def typed_prose(request: HttpRequest) -> list[str]:
    """The longer texts of a form that could not be taken, to be shown back to its sender."""
    if request.content_type != "application/x-www-form-urlencoded":
        return []
    return [text for name in request.POST if _PROSE.fullmatch(name) and (text := request.POST.get(name))]
