"""The form for one order, and the one for standing orders. Fields are named as the order's keys."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from factions.rules.classes import CLASSES
from factions.rules.plan import ORDERS
from factions.rules.recruiting import RECRUITS
from factions.rules.shapes import MAX_TYPED
from factions.rules.view import Member, View
from factions.targets import suggestions
from factions.wording import terms
from gm.contract import Json

MAX_SUGGESTIONS = 12


def _select(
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


def _modes(label: str) -> forms.Field:
    choices = [
        (mode, f"{str(name).capitalize()}. {terms.MODE_HINTS[mode]}") for mode, name in terms.MODES.items()
    ]
    return forms.ChoiceField(label=label, choices=choices, initial="kill", widget=forms.RadioSelect)


def _members(members: Iterable[Member]) -> list[tuple[str, str]]:
    return [(member.code, f"{member.code} · {terms.CLASSES[member.class_]}") for member in members]


class OrderForm(forms.Form):
    def __init__(self, data: Mapping[str, Any] | None, do: str, view: View, initial: Json) -> None:
        super().__init__(data, initial=initial)
        self.do, self.view = do, view
        self.solo, self.skill = ORDERS[do].solo, ORDERS[do].skill
        self.suggestions = suggestions(view, do)[:MAX_SUGGESTIONS]
        self.fields.update(self._own_fields())
        if do != "pass":
            self.fields["by"] = forms.Field(
                label=_("Who"), required=False, widget=forms.CheckboxSelectMultiple
            )
        if do not in ("pass", "guard") and not self.solo:
            hint = _("If some of the group are killed or captured first, the rest still carry it out.")
            self.fields["despite_losses"] = forms.BooleanField(
                label=_("Despite losses"), help_text=hint, required=False
            )

    def order(self) -> Json:
        return {"do": self.do, **self.cleaned_data}

    def people(self, others: Sequence[tuple[int, Json]]) -> list[Json]:
        """The free characters, the idle and able first. `others` are the other orders, with their places."""
        busy = {code: place + 1 for place, order in others for code in order["by"]}
        picked = self["by"].value() or ()
        carriers = {notebook.carrier for notebook in self.view.notebooks}
        people = [
            {
                "member": member,
                "picked": member.code in picked,
                "busy": busy.get(member.code),
                "carrier": member.code in carriers,
                **self._ability(member),
            }
            for member in self.view.free
        ]
        return sorted(people, key=lambda person: (bool(person["busy"]), -person["dice"]))

    def _ability(self, member: Member) -> Json:
        if self.do == "recruit":
            needs = RECRUITS[member.class_]
            each = [f"{terms.CLASSES[class_]} {face}+" for class_, face in needs.items()]
            anyone = _("any class") + f" {max(needs.values())}+" if len(needs) == len(CLASSES) else ""
            return {"dice": 0, "ability": anyone or ", ".join(each) or _("recruits nobody")}
        if self.skill is None:
            return {"dice": 0, "ability": ""}
        dice = getattr(self.view.settings.classes[member.class_], self.skill)
        return {"dice": dice, "ability": terms.dice(dice)}

    def _own_fields(self) -> dict[str, forms.Field]:
        view, rivals = self.view, [(name, name) for name in self.view.rivals]
        match self.do:
            case "rob":
                hint = _("Adds 10 dice and takes its use for this turn. Its carrier must be in the group.")
                return {
                    "notebook": forms.BooleanField(
                        label=_("Use the notebook"), help_text=hint, required=False
                    )
                }
            case "recruit":
                return {"class": self._class()}
            case "attack":
                return {"target": self._typed(_("Target's code")), "mode": _modes(_("Mode"))}
            case "neutralise":
                return {"target": self._typed(_("Sponsor's code"))}
            case "inquest":
                return {"target": self._typed(_("Victim's code"))}
            case "find_name" | "find_faction":
                return {"target": self._typed(_("Character's code"))}
            case "write":
                return {"name": self._typed(_("Real name"))}
            case "guard":
                captives = forms.BooleanField(label=_("Guard all our captives instead"), required=False)
                return {"target": self._typed(_("Ward's code"), required=False), "captives": captives}
            case "execute":
                return {"target": _select(_("Captive"), ((each.code, each.code) for each in view.captives))}
            case "find_enemy_sponsors":
                return {"faction": _select(_("Faction"), rivals)}
            case "pass":
                return {
                    "notebook": self._notebook(),
                    "to": _select(_("To one of ours"), _members(view.free), required=False),
                    "to_faction": _select(_("Or to another faction"), rivals, required=False),
                }
            case "hide" | "retrieve" | "destroy" | "discard":
                return {"notebook": self._notebook()}
        return {}

    def _typed(self, label: str, required: bool = True) -> forms.Field:
        attrs = {"autocomplete": "off", "spellcheck": "false"}
        hint = _("Letter case, spaces and hyphens do not matter. Nothing tells you whether it exists.")
        return forms.CharField(
            label=label,
            help_text=hint,
            required=required,
            max_length=MAX_TYPED,
            widget=forms.TextInput(attrs),
        )

    def _class(self) -> forms.Field:
        table = self.view.settings.classes
        choices = [(each, f"{terms.CLASSES[each]} · {terms.coins(table[each].price)}") for each in CLASSES]
        hint = _("You have %(coins)s. This turn's income comes too late to pay.")
        return forms.ChoiceField(
            label=_("Class"),
            help_text=hint % {"coins": terms.coins(self.view.coins)},
            choices=choices,
            widget=forms.RadioSelect,
        )

    def _notebook(self) -> forms.Field:
        hidden = _("hidden")
        options = ((each.id, f"{each.id} · {each.carrier or hidden}") for each in self.view.notebooks)
        return _select(_("Notebook"), options)


class StandingForm(forms.Form):
    def __init__(self, data: Mapping[str, Any] | None, view: View, plan: Json) -> None:
        super().__init__(data, initial=plan)
        living = _members(member for member in view.roster if member.status != "dead")
        hint = _(
            "Gets any notebook that another faction passes to you, and may be ordered to use it at once."
        )
        self.fields["defence"] = _modes(_("Defence mode"))
        self.fields["receiver"] = _select(_("Receiver"), living, required=False, hint=hint)
