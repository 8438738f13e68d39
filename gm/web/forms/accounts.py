"""Forms about an account."""

from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.utils.translation import gettext_lazy as _

from gm.accounts.registration import name_taken
from gm.contract.matching import look_alike, visible
from gm.models import User
from gm.models.accounts import MAX_NAME
from gm.turns.schedule import zones
from gm.web.forms.fields import set_choices

#: Invisible, but part of many Persian words.
HALF_SPACE = "\N{ZERO WIDTH NON-JOINER}"


class AccountForm(forms.Form):
    username = forms.CharField(
        label=_("Your name"),
        help_text=_("Other players see it. A nickname is fine."),
        max_length=MAX_NAME,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )
    password = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters. Keep it safe: no GM can bring it back."),
        strip=False,
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_username(self) -> str:
        name = " ".join(User.normalize_username(self.cleaned_data["username"]).split())
        if not (visible(name) and name.replace(HALF_SPACE, "").isprintable()) or len(name) > MAX_NAME:
            raise forms.ValidationError(_("Use ordinary letters, digits and signs."))
        if look_alike(name, User.objects.values_list("username", flat=True)):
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


class TimeZoneForm(forms.ModelForm[User]):
    time_zone = forms.ChoiceField(label=_("Time zone"), required=False)

    class Meta:
        model = User
        fields = ["time_zone"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        set_choices(
            self,
            "time_zone",
            [("", _("As on the device that I am using")), *zip(zones(), zones(), strict=True)],
        )


class LostPasswordForm(forms.Form):
    name = forms.CharField(label=_("Your name or e-mail address"), max_length=254)
