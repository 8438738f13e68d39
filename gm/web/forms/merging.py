"""Forms that edit saved values, and may have been opened before those last changed."""

import json
from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.http import QueryDict
from django.utils.translation import gettext as _

from gm.wording.signs import listed


class Merge:
    """Only what was changed on a page replaces what is saved, so that an old tab undoes nothing."""

    def __init__(self, unbound: Sequence[forms.BaseForm]) -> None:
        """The forms as they would open now."""
        fields = (field for form in unbound for field in form.visible_fields())
        self._fields = {
            each.html_name: each for each in fields if not isinstance(each.field, forms.FileField)
        }
        self._saved = {name: _as_sent(field.value()) for name, field in self._fields.items()}
        self._clashes: list[str] = []

    @property
    def seen(self) -> str:
        """The values that the page shows, for its hidden field `seen`."""
        return json.dumps(self._saved)

    def merged(self, sent: QueryDict) -> QueryDict:
        """The data with the saved values in the fields that its sender left alone."""
        try:
            seen = {name: _as_sent(values) for name, values in json.loads(sent.get("seen", "{}")).items()}
        except (ValueError, AttributeError, RecursionError):
            raise BadRequest from None
        data = sent.copy()
        for name in self._saved.keys() & seen.keys():
            typed, saved = sent.getlist(name), self._saved[name]
            if seen[name] == saved:
                continue
            if self._same(name, typed, seen[name]):
                data.setlist(name, saved)
            elif not self._same(name, typed, saved):
                self._clashes.append(name)
        return data

    def _same(self, name: str, one: list[str], other: list[str]) -> bool:
        field = self._fields[name].field
        many = isinstance(field, forms.MultipleChoiceField)
        try:
            read = [field.to_python(each if many else "".join(each[-1:])) for each in (one, other)]
        except forms.ValidationError:
            return False
        return bool(read[0] == read[1])

    def report_clashes(self, bound: Sequence[forms.BaseForm]) -> bool:
        """Whether any field was changed both here and elsewhere. Its sender is told before it is saved."""
        text = _("Meanwhile this was saved here: “%(text)s”. Send yours again to replace it.")
        for field in (field for form in bound for field in form if field.html_name in self._clashes):
            labels = {str(key): label for key, label in getattr(field.field, "choices", ())}
            saved = listed(labels.get(value, value) for value in self._saved[field.html_name])
            field.form.add_error(field.name, text % {"text": saved or "—"})
        return bool(self._clashes)


def _as_sent(value: Any) -> list[str]:
    if isinstance(value, list | tuple):
        return [str(each) for each in value]
    return [] if value is None or value is False else [str(value)]
