"""The GM's forms for one turn."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from gm.contract import Json
from gm.forms.fields import LARGEST, ProseField, set_choices
from gm.models import Game


class EndForm(forms.Form):
    turn = forms.IntegerField(min_value=1, max_value=LARGEST, widget=forms.HiddenInput)
    winners = forms.TypedMultipleChoiceField(
        label=_("Winners"),
        help_text=_("Tick nobody for a draw."),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    reason = forms.CharField(label=_("Reason"), help_text=_("The players will read it."), max_length=500)

    def __init__(self, game: Game, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        set_choices(self, "winners", [(seat.number, seat.title) for seat in game.seats.all()])


class TurnProseForm(forms.Form):
    """Its fields are named as the keys of `Turn.prose`."""

    all = ProseField(label=_("News for everybody"), required=False, show_hidden_initial=True)

    def __init__(self, data: Mapping[str, Any] | None, prose: Json, standings: Sequence[Json]) -> None:
        super().__init__(data, initial=prose, prefix="prose")
        for each in standings:
            label = _("For %(title)s alone") % {"title": each["title"]}
            self.fields[str(each["seat"])] = ProseField(
                label=label, help_text="", required=False, show_hidden_initial=True
            )

    def prose(self) -> dict[str, str]:
        """Only what was changed on this page replaces the saved text, so an old tab undoes nothing."""
        sent = {
            name: self.cleaned_data[name] for name in self.changed_data if self.add_prefix(name) in self.data
        }
        return {**self.initial, **sent}
