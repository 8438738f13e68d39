from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from gm.web.forms.fields import set_choices
from mafia.rules.sport.points import may_be_best
from mafia.rules.state import State
from mafia.web.results import best

NOBODY = 0


class BestPlayerForm(forms.Form):
    seat = forms.TypedChoiceField(
        label=_("Best player"),
        coerce=int,
        help_text=_("Neither the sheriff nor a disqualified player. You can change it at any time."),
        error_messages={"invalid_choice": best.NOT_ELIGIBLE},
    )

    #: The seat that the page showed as named.
    seen = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Mapping[str, Any] | None, state: State, named: int | None) -> None:
        super().__init__(data, initial=dict.fromkeys(("seat", "seen"), named or NOBODY))
        seats = [(seat, f"{seat}. {state.players[seat].name}") for seat in may_be_best(state)]
        set_choices(self, "seat", [(NOBODY, _("Nobody")), *seats])
        if state.settings.club_names:
            hint = _("Neither the class monitor nor a disqualified player. You can change it at any time.")
            self.fields["seat"].help_text = hint

    def clean(self) -> None:
        given, now = self.cleaned_data, self.initial["seen"]
        if "seat" in given and now not in (given["seat"], given.get("seen") or NOBODY):
            # The GM is now told, so the same choice will be accepted next time.
            self.data = {"seat": given["seat"], "seen": now}
            text = _("Something newer was saved from another tab or device, so this was not saved.")
            raise forms.ValidationError(text)
