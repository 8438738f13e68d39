from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from factions.rules.classes import CLASSES, MAX_DICE, MAX_PRICE, SKILLS
from factions.rules.founding import COINS
from factions.rules.world import Settings
from factions.wording import terms
from gm.contract import Json
from gm.forms.rules import SettingsForm

MAX_TURN = 1000
_COLUMNS: dict[str, object] = {"price": _("price"), **{skill: terms.SKILLS[skill] for skill in SKILLS}}


def default_settings() -> Json:
    """In full, so that a game keeps its own class table when the default one changes."""
    return {name: value for name, value in asdict(Settings()).items() if name != "language"}


class DeathNoteSettings(SettingsForm):
    informers = forms.BooleanField(
        label=_("Informers"),
        help_text=_(
            "A character who commits no crime can hardly be found, so without informers most games never "
            "end. With them, every few turns each faction learns the code of one character of another."
        ),
        required=False,
    )
    informers_from = forms.IntegerField(label=_("First informer on turn"), min_value=1, max_value=MAX_TURN)
    informers_every = forms.IntegerField(label=_("Turns between informers"), min_value=1, max_value=MAX_TURN)
    turn_limit = forms.IntegerField(
        label=_("Turn limit"),
        help_text=_("After this turn the game ends in a draw. Leave it empty for no limit."),
        min_value=1,
        max_value=MAX_TURN,
        required=False,
    )

    def __init__(self, data: Mapping[str, Any] | None, settings: Json, begun: bool) -> None:
        super().__init__(data, settings, begun)
        current = settings or default_settings()
        self.table = current["classes"]
        self.initial = {name: current[name] for name in self.declared_fields}
        self.columns = _COLUMNS.values()
        for class_ in CLASSES:
            for column, title in _COLUMNS.items():
                self.fields[f"{class_}_{column}"] = self._cell(
                    class_, column, f"{terms.CLASSES[class_]}: {title}"
                )

    def _cell(self, class_: str, column: str, label: str) -> forms.IntegerField:
        low, high = (1, MAX_PRICE) if column == "price" else (0, MAX_DICE)
        attrs = {"aria-label": label, "readonly": self.begun}
        return forms.IntegerField(
            label=label,
            min_value=low,
            max_value=high,
            initial=self.table[class_][column],
            widget=forms.NumberInput(attrs),
        )

    def rows(self) -> Iterator[tuple[object, list[forms.BoundField]]]:
        for class_ in CLASSES:
            yield terms.CLASSES[class_], [self[f"{class_}_{column}"] for column in _COLUMNS]

    def table_errors(self) -> list[str]:
        return [
            f"{cell.label}. {error}"
            for _name, cells in self.rows()
            for cell in cells
            for error in cell.errors
        ]

    def clean(self) -> None:
        if self.errors:
            return
        table = self.settings()["classes"]
        if self.begun and table != self.table:
            raise forms.ValidationError(gettext("A roster has been bought, so the class table is now fixed."))
        if min(row["price"] for row in table.values()) > COINS["sect"]:
            message = gettext("A faction starts with %(coins)s. At least one class must cost no more.")
            raise forms.ValidationError(message % {"coins": terms.coins(COINS["sect"])})

    def settings(self) -> Json:
        data = self.cleaned_data
        table = {class_: {column: data[f"{class_}_{column}"] for column in _COLUMNS} for class_ in CLASSES}
        return {name: data[name] for name in self.declared_fields} | {"classes": table}
