"""One class in the form of a game's rules: its fields, and what they hold."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from factions.class_table import LIMITS
from factions.limits import MAX_CLASS_NAME, MAX_DICE
from factions.rules.classes import KINDS, SKILLS, TRAITS, Class, Stats
from factions.wording import classes, terms
from gm.contract.rules import Json
from gm.wording.signs import semicolon

#: What the row for one more class starts with.
BLANK: Json = {"kinds": list(KINDS)} | dict.fromkeys(SKILLS, 0)


def values_of(class_: Class, stats: Stats) -> Json:
    """What the fields of that class's row hold."""
    return {column: getattr(stats, column) for column in (*LIMITS, "defence")} | {
        "name": terms.class_name(class_),
        "kinds": list(stats.kinds),
        "recruits": classes.cells(stats)["recruits"],
        "traits": list(stats.traits),
        "remove": False,
    }


def fields_of(title: str, new: bool = False) -> dict[str, forms.Field]:
    """None is required, since a row may be blank or on its way out."""
    traits = [(each, f"{classes.TRAITS[each]}: {classes.TRAIT_HINTS[each]}") for each in TRAITS]
    name = _("Name of a new class") if new else _("Name of the class")
    return {column: _cell(f"{title}: {classes.COLUMNS[column]}", *LIMITS[column]) for column in LIMITS} | {
        "name": forms.CharField(label=name, max_length=MAX_CLASS_NAME, required=False),
        "kinds": _ticks(_("Who may buy or recruit it"), list(terms.KINDS.items())),
        "recruits": forms.CharField(
            label=_("Whom it recruits, and on what face"),
            help_text=_("For example: “bandit 6, gopokid 5”, “any 4” or “none”."),
            required=False,
        ),
        "defence": forms.IntegerField(
            label=_("Dice in defence"),
            help_text=_("Leave it empty to defend with its force."),
            min_value=0,
            max_value=MAX_DICE,
            required=False,
        ),
        "traits": _ticks(capfirst(classes.COLUMNS["traits"]), traits),
        "remove": forms.BooleanField(label=_("Remove this class"), required=False),
    }


def _cell(label: str, low: int, high: int) -> forms.Field:
    widget = forms.NumberInput({"aria-label": label})
    return forms.IntegerField(label=label, min_value=low, max_value=high, widget=widget, required=False)


def _ticks(label: StrOrPromise, choices: list[Any]) -> forms.Field:
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(label=label, choices=choices, widget=widget, required=False)


@dataclass(frozen=True)
class ClassRow:
    form: forms.BaseForm
    #: What the names of its fields start with.
    stem: str
    #: The saved class that it shows; None for one that is being added.
    class_: Class | None

    def __getitem__(self, column: str) -> forms.BoundField:
        return self.form[f"{self.stem}_{column}"]

    def cleaned(self, column: str) -> Any:
        return self.form.cleaned_data.get(f"{self.stem}_{column}")

    def refuse(self, column: str, message: StrOrPromise, code: str = "invalid") -> None:
        self.form.add_error(f"{self.stem}_{column}", forms.ValidationError(message, code))

    @property
    def is_blank(self) -> bool:
        return not (self.class_ or str(self["name"].value() or "").strip() or self["price"].value())

    @property
    def is_unnamed(self) -> bool:
        return not (self.class_ or self["name"].value())

    @property
    def title(self) -> str:
        return (
            str(self["name"].value() or "").strip() or terms.class_name(self.class_ or "") or _("new class")
        )

    @property
    def cells(self) -> list[forms.BoundField]:
        return [self[column] for column in LIMITS]

    @property
    def details(self) -> list[forms.BoundField]:
        return [self[column] for column in ("kinds", "recruits", "defence", "traits", "remove")]

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in (self["name"], *self.details))

    @property
    def summary(self) -> str:
        """What is folded away, where it is worth a glance."""
        if self["remove"].value():
            return _("to be removed")
        kinds, traits = (self[column].value() or () for column in ("kinds", "traits"))
        shown: Mapping[str, object] = {
            "recruits": self["recruits"].value(),
            "defence": self["defence"].value(),
        }
        parts = [
            f"{classes.COLUMNS[column]}: {value}"
            for column, value in shown.items()
            if value not in (None, "")
        ]
        parts += (str(classes.TRAITS[each]) for each in TRAITS if each in traits)
        parts.append(classes.restriction([each for each in KINDS if each in kinds]))
        return semicolon().join(filter(None, parts)) or _("more")
