"""The GM's forms."""

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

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


class SeatForm(forms.Form):
    number = forms.IntegerField(min_value=1, max_value=10_000)
    player = forms.CharField(required=False)
