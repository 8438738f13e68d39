"""The form for one order, and the one for standing orders. Fields are named as the order's keys."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from factions.advice import plans
from factions.rules.classes import pool
from factions.rules.view import View
from factions.web.fields import tick
from factions.web.orders.catalogue import DESCRIPTIONS
from factions.web.orders.fields import Fields, FormContext, member_options, modes, select
from factions.web.player.forms.near_misses import AskingForm
from gm.contract.rules import Json
from gm.web.forms.fields import ProseField
from gm.wording.signs import listed


class OrderForm(AskingForm):
    def __init__(self, data: QueryDict | None, do: str, view: View, initial: Json, rest: Json) -> None:
        """`rest` is the faction's plan without this order."""
        self.do, self.description = do, DESCRIPTIONS[do]
        self.solo = self.description.rule.solo and not self.description.one_order_each
        self._view, self._rest, self._idle = view, rest, plans.idle(view, rest["orders"])
        super().__init__(None if data is None else self._spelled_out(data), initial=initial)
        self.fields.update(self.description.fields(FormContext(view, rest, initial, self.data)))
        if self.description.has_group:
            self.fields["by"] = forms.Field(
                label=_("Who"), required=False, widget=forms.CheckboxSelectMultiple
            )
        self.fields.update(self._ticks())

    def _ticks(self) -> Fields:
        description, fields = self.description, {}
        if description.rule.skill:
            fields["apart"] = tick(_("Each on his own"), description.apart_hint)
        if description.asks_despite_losses:
            hint = _("If some of the group are killed or captured first, the rest still carry it out.")
            fields["despite_losses"] = tick(_("Despite losses"), hint)
        if description.asks_standing:
            fields["standing"] = tick(_("Repeat every turn"), description.standing_hint)
        return fields

    def _spelled_out(self, data: QueryDict) -> QueryDict:
        """The shortcuts, which a page without scripts sends as they are, put into the fields proper."""
        data = data.copy()
        whole = [member.code for member in self._idle if member.class_ in data.getlist("all")]
        data.setlist("by", [*data.getlist("by"), *(code for code in whole if code not in data.getlist("by"))])
        if known := data.get("known"):
            data[self.description.target_field] = known
        return data

    def clean(self) -> Json:
        """The rules would refuse one of the orders, but not say whose."""
        skill, picked = self.description.rule.skill, self.cleaned_data.get("by") or ()
        if skill and self.cleaned_data.get("apart") and len(picked) > 1:
            table = self._view.settings.classes
            group = (member for member in self._view.free if member.code in picked)
            if useless := [member.code for member in group if not pool(table, [member.class_], skill)]:
                text = _("Alone, these have no dice for it: %(codes)s. Pick somebody else.")
                self.add_error("by", text % {"codes": listed(useless)})
        return self.cleaned_data

    def orders(self) -> list[Json]:
        order = {"do": self.do, **self.cleaned_data}
        return self._each_alone(order) if self.description.one_order_each else self.split(order)

    def split(self, order: Json) -> list[Json]:
        """One order for each of its group if "each on his own" is ticked, and else the order alone."""
        whole = {key: value for key, value in order.items() if key != "apart"}
        return self._each_alone(whole) if order.get("apart") else [whole]

    def _each_alone(self, order: Json) -> list[Json]:
        users = plans.notebook_users(self._view, self._rest["orders"], self._rest["receiver"])
        return plans.each_alone(order, users)

    def draft(self) -> Json:
        """The order as far as it is filled in, for its odds."""
        if self.is_bound:
            self.is_valid()
        given = self.cleaned_data if self.is_bound else self.initial
        # The group is taken as it was sent, since an error at that field drops it from the cleaned data.
        return {**given, "do": self.do, "by": (self["by"].value() if "by" in self.fields else None) or []}


class StandingForm(forms.Form):
    def __init__(self, data: Mapping[str, Any] | None, view: View, plan: Json) -> None:
        super().__init__(data, initial=plan)
        living = member_options(member for member in view.roster if member.status != "dead")
        hint = _(
            "Gets any notebook that another faction passes to you, and may be ordered to use it at once."
        )
        self.fields["defence"] = modes(_("Defence mode"))
        self.fields["receiver"] = select(_("Receiver"), living, required=False, hint=hint)


class RequestForm(forms.Form):
    text = ProseField(
        label=gettext_lazy("Request to the GM"),
        help_text=gettext_lazy("Anything that the forms cannot say. It goes with this turn's orders."),
        required=False,
    )
