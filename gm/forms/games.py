"""The GM's forms."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from gm.contract import Json
from gm.forms.fields import LARGEST, ProseField, set_choices
from gm.models import Game
from gm.models.games import MAX_SEATS

MAX_TURN_HOURS = 24 * 60


class GameForm(forms.ModelForm[Game]):
    turn_hours = forms.IntegerField(
        label=_("Hours for each turn"),
        help_text=_("Counted from when the turn opens. Leave it empty for no deadline."),
        min_value=1,
        max_value=MAX_TURN_HOURS,
        required=False,
    )

    class Meta:
        model = Game
        fields = ["title", "turn_hours", "auto_publish"]
        labels = {"title": _("Name of the game"), "auto_publish": _("Publish turns without my review")}


class NewGameForm(GameForm):
    seats = forms.IntegerField(
        label=_("Players"),
        help_text=_("You get one invitation link for each, and can add or drop seats until the start."),
        min_value=2,
        max_value=MAX_SEATS,
    )
    language = forms.ChoiceField(
        label=_("Language of generated names"),
        help_text=_("Everybody reads the pages in a language of his own choice."),
        choices=settings.LANGUAGES,
    )
    field_order = ["title", "seats", "language"]

    class Meta(GameForm.Meta):
        fields = [*GameForm.Meta.fields, "language", "form_key"]
        widgets = {"form_key": forms.HiddenInput}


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


class SeatForm(forms.Form):
    number = forms.IntegerField(min_value=1, max_value=10_000)
    player = forms.CharField(required=False)
