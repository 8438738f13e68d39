"""The forms of the rating and of a player's page."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from gm.contract.limits import MAX_REASON, MAX_TITLE
from gm.contract.matching import key_fold, tidy
from gm.models import Game
from gm.web.forms.fields import set_choices
from mafia.limits import MAX_PAPER_GAMES, MAX_POINTS
from mafia.templatetags.protocol import short_date
from mafia.web.club.club import Played
from mafia.web.club.paper import clean_name

#: Extra points are offered for so many of a player's latest games in the period.
_OFFERED = 100


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


def day_field(label: Any, required: bool = False) -> forms.DateField:
    return forms.DateField(
        label=label, required=required, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )


class PeriodForm(forms.Form):
    since = day_field(_("From the day"))
    until = day_field(_("To the day"))
    least = forms.IntegerField(
        label=_("Games for a place"), min_value=1, max_value=MAX_PAPER_GAMES, required=False
    )

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", _("The period ends before it begins."))


class SeasonForm(PeriodForm):
    name = LineField(label=_("Name of the season"), max_length=MAX_TITLE)
    field_order = ["name"]


class RenameForm(forms.Form):
    name = forms.CharField(label=_("New name"), help_text=_("Games under the old name stay his."))

    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"])


class MergeForm(forms.Form):
    into = forms.ChoiceField(
        label=_("He is the same person as"),
        help_text=_("His games go to that player, on whose page you can undo this."),
    )

    def __init__(self, data: Mapping[str, Any] | None, others: Iterable[str]) -> None:
        super().__init__(data)
        set_choices(self, "into", [("", "—"), *((name, name) for name in sorted(others, key=key_fold))])


class ExtraForm(forms.Form):
    game = forms.ChoiceField(label=_("For the game"))
    points = forms.DecimalField(
        label=_("Points"),
        help_text=_("With a minus for a penalty."),
        min_value=-MAX_POINTS,
        max_value=MAX_POINTS,
        decimal_places=2,
    )
    reason = LineField(
        label=_("Reason"), help_text=_("Whoever can see the rating can read it."), max_length=MAX_REASON
    )

    def __init__(self, data: Mapping[str, Any] | None, games: Sequence[Played]) -> None:
        super().__init__(data)
        self.games = {_key(each): each for each in games[::-1][:_OFFERED]}
        records = {key: each.record for key, each in self.games.items()}
        set_choices(
            self, "game", [(key, f"{short_date(its.day)} · {its.title}") for key, its in records.items()]
        )

    def clean_points(self) -> Decimal:
        points: Decimal = self.cleaned_data["points"]
        if not points:
            raise forms.ValidationError(_("Give more or less than zero."))
        return points


def _key(played: Played) -> str:
    game = played.record.game
    return f"{game.slug if isinstance(game, Game) else game.pk}.{played.result.seat}"
