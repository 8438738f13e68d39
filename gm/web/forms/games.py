"""The GM's forms."""

from typing import Any

from django import forms
from django.conf import settings
from django.db.models import Field, IntegerField
from django.http import QueryDict
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from gm.accounts import link_tokens
from gm.contract.limits import LARGEST, MAX_SEATS, MAX_TURN_HOURS
from gm.models import Game, Seat
from gm.models.host_settings import HOST_SETTINGS, bounds, setting_names
from gm.registry import kind_of
from gm.turns import deadlines, quiet
from gm.turns.schedule import Schedule, zones
from gm.web.forms.fields import set_choices


def _with_bounds(column: "Field[Any, Any]", **options: Any) -> forms.Field | None:
    """Django gives a number's field none of its column's bounds, so the browser could not check them."""
    if isinstance(column, IntegerField):
        options["min_value"], options["max_value"] = bounds(column)
    return column.formfield(**options)


def _hour(label: StrOrPromise) -> forms.TimeField:
    return forms.TimeField(label=label, required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M"))


def _zone(label: StrOrPromise) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, widget=forms.Select({"data-own-zone": True}))


class GameForm(forms.ModelForm[Game]):
    weekdays = forms.TypedMultipleChoiceField(
        label=_("Weekdays"),
        choices=list(WEEKDAYS_ABBR.items()),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    time = _hour(_("At"))
    zone = _zone(_("Time zone"))
    quiet_start = _hour(_("Quiet from"))
    quiet_end = _hour(_("Quiet until"))
    quiet_zone = _zone(_("By the clocks of"))

    class Meta:
        model = Game
        fields = ["title", *setting_names()]
        labels = {"title": _("Name of the game")}
        formfield_callback = _with_bounds

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("zone", "quiet_zone"):
            set_choices(self, name, [("", "—"), *zip(zones(), zones(), strict=True)])
        if not kind_of(self.instance).customs.suggests_orders:
            self.fields["suggestions"].widget = forms.HiddenInput()
        self.initial = {
            "zone": self.instance.referee.time_zone,
            "quiet_zone": (self.instance.schedule or {}).get("zone", self.instance.referee.time_zone),
            **self.initial,
            **{f"quiet_{name}": value for name, value in (self.instance.quiet_hours or {}).items()},
            **(self.instance.schedule or {}),
        }

    def sections(self) -> dict[str, list[forms.BoundField]]:
        sections: dict[str, list[forms.BoundField]] = {}
        for column, section in HOST_SETTINGS:
            if not self[column.name].is_hidden:
                sections.setdefault(section, []).append(self[column.name])
        return sections

    def clean(self) -> None:
        super().clean()
        self._clean_schedule()
        self._clean_quiet_hours()

    def _clean_quiet_hours(self) -> None:
        names = ("quiet_start", "quiet_end", "quiet_zone")
        start, end, zone = (self.cleaned_data.get(name) for name in names)
        self.instance.quiet_hours = None
        if start and end and zone:
            hours = {"start": f"{start:%H:%M}", "end": f"{end:%H:%M}", "zone": zone}
            if refusal := quiet.refusal(hours, deadlines.schedule_of(self.instance)):
                self.add_error("quiet_end", refusal)
            else:
                self.instance.quiet_hours = hours
        elif start or end:
            for name in names:
                if not self.cleaned_data.get(name) and name not in self.errors:
                    self.add_error(name, _("Quiet hours need a start, an end and a time zone."))

    def _clean_schedule(self) -> None:
        given = self.cleaned_data
        self.instance.schedule = None
        if not given.get("weekdays"):
            return
        for name in ("time", "zone"):
            if not given.get(name) and name not in self.errors:
                self.add_error(name, _("Fixed weekdays need an hour and a time zone."))
        if given.get("time") and given.get("zone"):
            days, hour = sorted(set(given["weekdays"])), f"{given['time']:%H:%M}"
            self.instance.schedule = Schedule(weekdays=days, time=hour, zone=given["zone"]).model_dump()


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

    class Meta(GameForm.Meta):
        fields = [*GameForm.Meta.fields, "language", "form_key"]
        widgets = {"form_key": forms.HiddenInput}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        customs = kind_of(self.instance).customs
        seats = customs.usual_size
        self.initial.update(seats=seats, turn_hours=customs.turn_hours, auto_publish=customs.auto_publish)
        if customs.sizes:
            free = self.fields["seats"]
            sizes = [(size, size) for size in customs.sizes]
            self.fields["seats"] = forms.TypedChoiceField(
                label=free.label, help_text=free.help_text, choices=sizes, coerce=int
            )
        if not customs.generates_names:
            self.fields["language"].widget = forms.HiddenInput()


class SeatForm(forms.Form):
    number = forms.IntegerField(min_value=1, max_value=LARGEST)
    player = forms.CharField(required=False)


class ExtendForm(forms.Form):
    hours = forms.IntegerField(label=_("Hours"), initial=24, min_value=1, max_value=MAX_TURN_HOURS)
    form_key = forms.SlugField(max_length=32, initial=link_tokens.new, widget=forms.HiddenInput)


class SandboxForm(forms.Form):
    turn = forms.IntegerField(min_value=0, max_value=LARGEST, required=False)
    form_key = forms.SlugField(max_length=32, initial=link_tokens.new, widget=forms.HiddenInput)


class ReplaceForm(forms.Form):
    player = forms.CharField(required=False, widget=forms.HiddenInput)
    orders = forms.ChoiceField(
        label=_("The orders that are saved for this seat"),
        choices=[
            ("keep", _("Keep them. They run unless the newcomer changes them.")),
            ("drop", _("Drop them, as if nothing had been sent.")),
        ],
        widget=forms.RadioSelect,
    )

    def __init__(self, data: QueryDict | None, seat: Seat, has_orders: bool) -> None:
        super().__init__(data, initial={"player": seat.player})
        if kind_of(seat.game).phased:
            self.fields["orders"].label = _("What is saved for this seat")
            keep, drop = (
                _("Keep it, unless the newcomer changes it."),
                _("Drop it, as if nothing had been sent."),
            )
            set_choices(self, "orders", [("keep", keep), ("drop", drop)])
        # Asked after all if the player saves some while the page is open.
        if not has_orders:
            self.fields["orders"] = forms.CharField(required=False, widget=forms.HiddenInput)


class CoGMForm(forms.Form):
    action = forms.ChoiceField(choices=[(action, action) for action in ("invite", "withdraw", "dismiss")])
    name = forms.CharField(required=False)
