"""Inputs and lists as Django writes them. It takes three templates for each, and some pages have hundreds."""

from collections.abc import Iterator
from typing import Any

from django.forms.renderers import DjangoTemplates
from django.http import HttpRequest
from django.utils.html import conditional_escape as escape
from django.utils.safestring import SafeString

from gm.contract.rules import Json
from gm.web.forms.numbers import AnyDigitsField

_WIDGETS = "django/forms/widgets/"
_INPUTS = {f"{_WIDGETS}{name}.html" for name in ("text", "number", "hidden", "checkbox")}
_CHOICES = {f"{_WIDGETS}{name}_option.html" for name in ("radio", "checkbox")}


class Renderer(DjangoTemplates):
    bound_field_class = AnyDigitsField

    def render(self, template_name: str, context: Json, request: HttpRequest | None = None) -> str:
        widget = context.get("widget", {})
        if template_name in _INPUTS or (template_name in _CHOICES and not widget["wrap_label"]):
            return _input(widget)
        if template_name == f"{_WIDGETS}select.html":
            return SafeString("".join(_select(widget)))
        return super().render(template_name, context, request)


def _input(widget: Json) -> SafeString:
    value = "" if widget["value"] is None else f' value="{escape(widget["value"])}"'
    return SafeString(
        f'<input type="{widget["type"]}" name="{escape(widget["name"])}"{value}{_attrs(widget)}>'
    )


def _select(widget: Json) -> Iterator[str]:
    yield f'<select name="{escape(widget["name"])}"{_attrs(widget)}>'
    for group, options, _place in widget["optgroups"]:
        if group:
            yield f'<optgroup label="{escape(group)}">'
        for each in options:
            yield f'<option value="{escape(each["value"])}"{_attrs(each)}>{escape(each["label"])}</option>'
        if group:
            yield "</optgroup>"
    yield "</select>"


def _attrs(widget: Json) -> str:
    shown: Iterator[tuple[str, Any]] = (pair for pair in widget["attrs"].items() if pair[1] is not False)
    return "".join(f" {name}" if value is True else f' {name}="{escape(value)}"' for name, value in shown)
