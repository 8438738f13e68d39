from typing import Any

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
_LARGEST = 2**31 - 1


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


class SeatForm(forms.Form):
    number = forms.IntegerField(min_value=1, max_value=10_000)
    player = forms.CharField(required=False)


class StampForm(forms.Form):
    """What every form that saves a submission carries: what its page had seen, and a salt."""

    turn = forms.IntegerField(min_value=0, max_value=_LARGEST)
    revision = forms.IntegerField(min_value=0, max_value=_LARGEST)
    salt = forms.RegexField(SALT_PATTERN, required=False)

    def sending(self, content: Json, ready: bool = False) -> Sending:
        return Sending(content=content, ready=ready, **self.cleaned_data)


def set_choices(form: forms.BaseForm, name: str, choices: list[tuple[Any, Any]]) -> None:
    field = form.fields[name]
    assert isinstance(field, forms.ChoiceField)
    field.choices = choices
