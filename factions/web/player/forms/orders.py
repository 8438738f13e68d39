"""The form for one order, and the one for standing orders. Fields are named as the order's keys."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from factions.advice import plans
from factions.rules.classes import CLASSES
from factions.rules.plan import ORDERS
from factions.rules.recruiting import RECRUITS
from factions.rules.view import Member, View
from factions.web.player.forms.dossier import TypedField
from factions.wording import terms
from gm.contract.limits import MAX_TYPED
from gm.contract.rules import Json
from gm.web.forms.fields import ProseField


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
    hinted = '{} <span class="hint">{}</span>'
    choices = [
        (mode, format_html(hinted, capfirst(terms.MODES[mode]), hint))
        for mode, hint in terms.MODE_HINTS.items()
    ]
    return forms.ChoiceField(label=label, choices=choices, initial="kill", widget=forms.RadioSelect)


def _members(members: Iterable[Member]) -> list[tuple[str, str]]:
    return [(member.code, f"{member.code} · {terms.CLASSES[member.class_]}") for member in members]


class OrderForm(forms.Form):
    def __init__(self, data: QueryDict | None, do: str, view: View, initial: Json, rest: Json) -> None:
        """`rest` is the faction's plan without this order."""
        self.do, self.view, self._rest = do, view, rest
        self._idle = plans.idle(view, rest["orders"])
        #: Recruiters do not pool, but several can be picked: each gets an order of his own.
        self.solo = ORDERS[do].solo and do != "recruit"
        self.typed = "name" if do == "write" else "target"
        super().__init__(None if data is None else self._spelled_out(data), initial=initial)
        self.fields.update(self._own_fields())
        if do != "pass":
            self.fields["by"] = forms.Field(
                label=_("Who"), required=False, widget=forms.CheckboxSelectMultiple
            )
        if do not in ("pass", "guard") and not ORDERS[do].solo:
            hint = _("If some of the group are killed or captured first, the rest still carry it out.")
            self.fields["despite_losses"] = forms.BooleanField(
                label=_("Despite losses"), help_text=hint, required=False
            )

    def _spelled_out(self, data: QueryDict) -> QueryDict:
        """The shortcuts, which a page without scripts sends as they are, put into the fields proper."""
        data = data.copy()
        whole = [member.code for member in self._idle if member.class_ in data.getlist("all")]
        data.setlist("by", [*data.getlist("by"), *(code for code in whole if code not in data.getlist("by"))])
        if known := data.get("known"):
            data[self.typed] = known
        return data

    def orders(self) -> list[Json]:
        order = {"do": self.do, **self.cleaned_data}
        if self.do == "recruit" and order["by"]:
            return [order | {"by": [recruiter]} for recruiter in order["by"]]
        return [order]

    def draft(self) -> Json:
        """The order as far as it is filled in, for its odds."""
        if self.is_bound:
            self.is_valid()
        given = self.cleaned_data if self.is_bound else self.initial
        # The group is taken as it was sent, since an error at that field drops it from the cleaned data.
        return {**given, "do": self.do, "by": (self["by"].value() if "by" in self.fields else None) or []}

    def _own_fields(self) -> dict[str, forms.Field]:
        view, rivals = self.view, [(name, name) for name in self.view.rivals]
        match self.do:
            case "rob":
                return self._with_notebook()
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
                wanted = view.captives or self.initial.get("captives") or "captives" in self.data
                return {"target": self._typed(_("Ward's code"))} | ({"captives": captives} if wanted else {})
            case "execute":
                return {"target": _select(_("Captive"), ((each.code, each.code) for each in view.captives))}
            case "find_enemy_sponsors":
                return {"faction": _select(_("Faction"), rivals)}
            case "pass":
                carriers = {notebook.carrier for notebook in view.notebooks}
                heirs = (member for member in view.free if carriers != {member.code})
                return {
                    "notebook": self._notebook(),
                    "to": _select(_("To one of ours"), _members(heirs), required=False),
                    "to_faction": _select(_("Or to another faction"), rivals, required=False),
                }
            case "hide" | "retrieve" | "destroy" | "discard":
                return {"notebook": self._notebook()}
        return {}

    def _with_notebook(self) -> dict[str, forms.Field]:
        """Offered only if somebody idle could use one, unless it is ticked already."""
        users = plans.notebook_users(self.view, self._rest["orders"], self._rest["receiver"])
        sure = [users[member.code] for member in self._idle if member.code in users]
        if not (sure or self.initial.get("notebook") or "notebook" in self.data):
            return {}
        hint = _("Adds 10 dice and takes its use for this turn. Its carrier must be in the group.")
        if sure and not any(sure):
            hint = _(
                "Adds 10 dice if another faction passes one this turn. Your receiver must be in the group."
            )
        return {"notebook": forms.BooleanField(label=_("Use the notebook"), help_text=hint, required=False)}

    def _typed(self, label: str) -> forms.Field:
        hint = _(
            "Letter case, spaces, hyphens, stress marks, quotes and the kind of apostrophe do not matter. "
            "Nothing tells you whether it exists."
        )
        return TypedField(label=label, help_text=hint)

    def _class(self) -> forms.Field:
        table = self.view.settings.classes
        possible = [
            each for each in CLASSES if any(each in RECRUITS[member.class_] for member in self.view.free)
        ]
        choices = [(each, f"{terms.CLASSES[each]} · {terms.coins(table[each].price)}") for each in possible]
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


class RequestForm(forms.Form):
    text = ProseField(
        label=gettext_lazy("Request to the GM"),
        help_text=gettext_lazy("Anything that the forms cannot say. It goes with this turn's orders."),
        required=False,
    )
