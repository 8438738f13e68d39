from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from factions.limits import MAX_OF_A_CLASS
from factions.rules.classes import CLASSES, ClassTable
from factions.rules.founding import COINS
from factions.rules.recruiting import RECRUITS
from factions.wording import terms
from gm.contract.limits import MAX_NAME
from gm.contract.rules import Json

_KIND_HINTS = {
    "sect": _("200 coins and a notebook. Wins as the last player's faction standing."),
    "mafia": _("250 coins. Wins as the last player's faction standing."),
    "police": _(
        "200 coins and two free fighters. Cannot rob or use a notebook. Wins when no sect or clan is left."
    ),
}


class FoundingForm(forms.Form):
    name = forms.CharField(label=_("Name of your faction"), max_length=MAX_NAME)
    kind = forms.ChoiceField(label=_("Kind"), choices=terms.KINDS.items())
    #: A field with no input, which carries the errors of the roster as a whole.
    roster = forms.Field(label=_("Roster"), required=False)
    carrier = forms.ChoiceField(
        label=_("Who carries the notebook"),
        help_text=_("For a sect only. You can pass it on later."),
        choices=[("", "—"), *terms.CLASSES.items()],
        required=False,
    )

    def __init__(self, data: Mapping[str, Any] | None, table: ClassTable, initial: Json) -> None:
        super().__init__(data, initial=initial | initial.get("roster", {}))
        self.table = table
        for class_ in CLASSES:
            widget = forms.NumberInput({"data-price": table[class_].price, "placeholder": "0"})
            self.fields[class_] = forms.IntegerField(
                label=terms.CLASSES[class_],
                min_value=0,
                max_value=MAX_OF_A_CLASS,
                required=False,
                widget=widget,
            )

    def kinds(self) -> list[Json]:
        return [
            {"value": kind, "label": terms.KINDS[kind], "hint": _KIND_HINTS[kind], "coins": coins}
            for kind, coins in COINS.items()
        ]

    def classes(self) -> list[Json]:
        return [
            {
                "field": self[class_],
                "price": self.table[class_].price,
                "stats": self.table[class_],
                "recruits": list(RECRUITS[class_]),
                "recruits_all": len(RECRUITS[class_]) == len(CLASSES),
            }
            for class_ in CLASSES
        ]

    def content(self) -> Json:
        data = self.cleaned_data
        return {
            "name": data["name"],
            "kind": data["kind"],
            "roster": {class_: data[class_] for class_ in CLASSES if data[class_]},
            "carrier": (data["carrier"] or None) if data["kind"] == "sect" else None,
        }
