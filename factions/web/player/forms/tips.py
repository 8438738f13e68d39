"""The form that sends a lead to another faction."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from factions.advice.tips import TOPICS, Blank, Tip
from factions.rules.view import View
from factions.web.fields import TypedField
from factions.web.orders.fields import rival_options
from factions.wording import terms
from gm.accounts import link_tokens

_LABELS = {
    "victim": _("Victim's code"),
    "code": _("Character's code"),
    "name": _("Real name"),
    "sponsor": _("Sponsor's code"),
    "faction": _("Faction"),
    "class": _("Class"),
}


class TipForm(forms.Form):
    form_key = forms.SlugField(max_length=32, initial=link_tokens.new, widget=forms.HiddenInput)

    def __init__(self, data: Mapping[str, Any] | None, view: View, start: Tip) -> None:
        """`start` gives the topic, and what the fields hold at first."""
        super().__init__(data, initial=start._asdict())
        self._what, rivals = start.what, rival_options(view)
        self.fields["to_faction"] = forms.ChoiceField(
            label=_("To which faction"), choices=rivals if len(rivals) == 1 else [("", "—"), *rivals]
        )
        for name, blank in zip(("about", "value"), TOPICS[start.what], strict=True):
            if blank:
                self.fields[name] = _field(blank, view)

    def tip(self) -> Tip:
        return Tip(self._what, self.cleaned_data["about"], self.cleaned_data.get("value", ""))


def _field(blank: Blank, view: View) -> forms.Field:
    if blank == "faction":
        return forms.ChoiceField(label=_LABELS[blank], choices=[(f.name, f.name) for f in view.factions])
    if blank == "class":
        classes = [(class_, terms.class_name(class_)) for class_ in view.settings.classes]
        return forms.ChoiceField(label=_LABELS[blank], choices=classes)
    field = TypedField(label=_LABELS[blank])
    field.required = True
    return field
