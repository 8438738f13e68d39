"""Every form's numbers, times and dates may be typed in Persian or Arabic digits."""

from typing import Any

from django import forms
from django.utils.translation import get_language_bidi

from gm.contract.matching import plain_number

#: Django's decimal and float fields are kinds of its integer field.
_FRACTIONAL = (forms.DecimalField, forms.FloatField)
_IN_DIGITS = (forms.IntegerField, forms.TimeField, forms.DateField, forms.DateTimeField)


class AnyDigitsField(forms.BoundField):
    def __init__(self, form: forms.BaseForm, field: forms.Field, name: str) -> None:
        super().__init__(form, field, name)
        # A browser's own number and time inputs drop other digits as they are typed. Each form has its own
        # copy of a widget, so no other is changed.
        widget = field.widget
        if isinstance(widget, forms.NumberInput) and widget.input_type == "number":
            widget.input_type = "text"
            for limit in ("min", "max", "step"):
                widget.attrs.pop(limit, None)
            widget.attrs = {
                "data-number": True,
                "inputmode": _keypad(field),
                "autocomplete": "off",
            } | widget.attrs
        elif isinstance(widget, forms.TimeInput) and get_language_bidi():
            widget.input_type = "text"
            widget.attrs = {"data-number": True, "placeholder": "20:00"} | widget.attrs

    @property
    def data(self) -> Any:
        typed = super().data
        if not (isinstance(typed, str) and isinstance(self.field, _IN_DIGITS)):
            return typed
        number = plain_number(typed)
        # A Russian phone's keypad has a comma and no point.
        return number.replace(",", ".") if isinstance(self.field, _FRACTIONAL) else number


def _keypad(field: forms.Field) -> str:
    least = getattr(field, "min_value", None)
    # An iPhone's keypads have no minus.
    if least is None or least < 0:
        return "text"
    return "decimal" if isinstance(field, _FRACTIONAL) else "numeric"
