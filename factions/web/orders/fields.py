"""The form fields that several kinds of order share."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from factions.advice import plans
from factions.rules.view import Member, View
from factions.web.fields import TypedField
from factions.wording import terms
from gm.contract.limits import MAX_TYPED
from gm.contract.rules import Json

Fields = dict[str, forms.Field]


@dataclass(frozen=True)
class FormContext:
    """What an order's fields may depend on."""

    view: View
    #: The faction's plan without this order.
    plan: Json
    initial: Json
    data: Mapping[str, Any]

    @property
    def idle(self) -> list[Member]:
        return plans.idle(self.view, self.plan["orders"])

    def is_ticked(self, name: str) -> bool:
        return bool(self.initial.get(name)) or name in self.data


def typed(label: str) -> forms.Field:
    hint = _(
        "Letter case, spaces, hyphens, stress marks, quotes and the kind of apostrophe do not matter. "
        "Nothing tells you whether it exists."
    )
    return TypedField(label=label, help_text=hint)


def select(
    label: str, options: Iterable[tuple[str, str]], required: bool = True, hint: str = ""
) -> forms.Field:
    """Takes any value, so that one that is no longer on offer gets the rules' own explanation."""
    choices = list(options)
    if not required or len(choices) != 1:
        choices.insert(0, ("", "—"))
    widget = forms.Select(choices=choices)
    return forms.CharField(
        label=label, help_text=hint, widget=widget, required=required, max_length=MAX_TYPED
    )


def modes(label: str) -> forms.Field:
    hinted = '{} <span class="hint">{}</span>'
    choices = [
        (mode, format_html(hinted, capfirst(terms.MODES[mode]), hint))
        for mode, hint in terms.MODE_HINTS.items()
    ]
    return forms.ChoiceField(label=label, choices=choices, initial="kill", widget=forms.RadioSelect)


def member_options(members: Iterable[Member]) -> list[tuple[str, str]]:
    return [(member.code, f"{member.code} · {terms.class_name(member.class_)}") for member in members]


def rival_options(view: View) -> list[tuple[str, str]]:
    return [(name, name) for name in view.rivals]
