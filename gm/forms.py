from collections.abc import Mapping, Sequence
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.utils.translation import gettext_lazy as _

from gm.contract import Json
from gm.models import Game, User
from gm.models.accounts import MAX_NAME, name_key
from gm.models.games import MAX_SEATS
from gm.services.accounts import name_taken
from gm.services.submitting import SALT_PATTERN, Sending

MAX_TURN_HOURS = 24 * 60
MAX_PROSE = 5000
_REGIONS = ("Africa/", "America/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Indian/", "Pacific/")
_LARGEST = 2**31 - 1


class ProseField(forms.CharField):
    """People's own words, in Markdown."""

    def __init__(self, **options: Any) -> None:
        hint = _("Markdown works: **bold**, *italic*, > quote, [link](https://…).")
        super().__init__(
            **{"help_text": hint} | options, max_length=MAX_PROSE, widget=forms.Textarea({"rows": 4})
        )

    def to_python(self, value: Any) -> str:
        # A browser counts a line break as one character, but sends two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class TimeZoneForm(forms.ModelForm[User]):
    time_zone = forms.ChoiceField(label=_("Time zone"), required=False)

    class Meta:
        model = User
        fields = ["time_zone"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        zones = sorted(zone for zone in available_timezones() if zone == "UTC" or zone.startswith(_REGIONS))
        set_choices(
            self, "time_zone", [("", _("As on the device that I am using")), *zip(zones, zones, strict=True)]
        )


class AccountForm(forms.Form):
    username = forms.CharField(
        label=_("Your name"),
        help_text=_("Other players see it. A nickname is fine."),
        max_length=MAX_NAME,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )
    password = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters. Keep it safe: no e-mail can bring it back."),
        strip=False,
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_username(self) -> str:
        name = " ".join(User.normalize_username(self.cleaned_data["username"]).split())
        if not name.isprintable() or not 0 < len(name) <= MAX_NAME:
            raise forms.ValidationError(_("Use ordinary letters, digits and signs."))
        if User.objects.filter(key=name_key(name)).exists():
            raise forms.ValidationError(name_taken())
        return name

    def account(self) -> User:
        """A new account, not yet saved."""
        user = User(username=self.cleaned_data["username"])
        user.set_password(self.cleaned_data["password"])
        return user


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": _("The name or the password is wrong.")
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Your name")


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
    turn = forms.IntegerField(min_value=1, max_value=_LARGEST, widget=forms.HiddenInput)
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


class StampForm(forms.Form):
    """What every form that saves a submission carries: what its page had seen, and a salt."""

    turn = forms.IntegerField(min_value=0, max_value=_LARGEST)
    revision = forms.IntegerField(min_value=0, max_value=_LARGEST)
    salt = forms.RegexField(SALT_PATTERN, required=False)

    def sending(self, content: Json, ready: bool = False, request: str | None = None) -> Sending:
        return Sending(content=content, ready=ready, request=request, **self.cleaned_data)


def set_choices(form: forms.BaseForm, name: str, choices: list[tuple[Any, Any]]) -> None:
    field = form.fields[name]
    assert isinstance(field, forms.ChoiceField)
    field.choices = choices
