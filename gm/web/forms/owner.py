"""The parts of the owner's page that hold no secret."""

from collections.abc import Mapping
from typing import Any, ClassVar

from django import forms
from django.core.validators import RegexValidator
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from gm.accounts import rights
from gm.contract.limits import MAX_SETTING
from gm.models import User
from gm.owner import changing
from gm.settings import changeable, network
from gm.web.forms.fields import ProseField, set_choices


class LineField(forms.CharField):
    """It becomes part of one line of the settings file."""

    def __init__(self, **options: Any) -> None:
        one_line = RegexValidator(r"[\x00-\x1f\x7f]", _("This must be one line."), inverse_match=True)
        super().__init__(max_length=MAX_SETTING, required=False, validators=[one_line], **options)
        self.widget.attrs.update(dir="ltr", autocapitalize="none", spellcheck="false")


class Part(forms.Form):
    key: ClassVar[str]
    #: The setting behind each field.
    behind: ClassVar[dict[str, str]]

    def __init__(self, data: QueryDict | None, stored: Mapping[str, str]) -> None:
        self.stored = stored
        super().__init__(data, initial=self.shown(), auto_id=f"{self.key}-%s")
        fixed = changing.fixed()
        self.fixed = sorted(fixed.intersection(self.behind.values()))
        for name, setting in self.behind.items():
            self.fields[name].disabled = setting in fixed

    def shown(self) -> dict[str, Any]:
        return {name: self.stored.get(setting, "") for name, setting in self.behind.items()}

    def wanted(self) -> dict[str, str]:
        return {setting: self.cleaned_data[name] for name, setting in self.behind.items()}


class AddressForm(Part):
    key, behind = "address", {"address": "BASE_URL"}

    address = LineField(
        label=_("The address that players open"),
        help_text=_("From your tunnel or your domain, such as https://games.example.org. Empty: none."),
    )

    def clean_address(self) -> str:
        text = self.cleaned_data["address"]
        try:
            return changeable.origin("BASE_URL", text) if text else ""
        except changeable.BadSetting:
            fault = _("Start with https:// or http://, and leave out all that follows the host and port.")
            raise forms.ValidationError(fault) from None


class NetworkForm(Part):
    key, behind = "network", {"on": "LOCAL_NETWORK", "adapter": "LOCAL_ADAPTER"}

    on = forms.BooleanField(label=_("Let in phones on the same Wi-Fi"), required=False)
    adapter = forms.ChoiceField(label=_("Connection"), required=False)

    def __init__(self, data: QueryDict | None, stored: Mapping[str, str]) -> None:
        super().__init__(data, stored)
        found = {name: f"{address} · {name}" for name, address in network.adapters().items()}
        if named := stored.get("LOCAL_ADAPTER"):
            found.setdefault(named, named)
        set_choices(self, "adapter", [("", _("Found by itself")), *found.items()])

    def shown(self) -> dict[str, Any]:
        return super().shown() | {"on": changeable.switch(self.stored, "LOCAL_NETWORK")}

    def wanted(self) -> dict[str, str]:
        return super().wanted() | {"LOCAL_NETWORK": "yes" if self.cleaned_data["on"] else ""}


class AccountsForm(Part):
    key, behind = "accounts", {"sign_up": "SIGN_UP", "run_games": "RUN_GAMES"}

    sign_up = forms.ChoiceField(
        label=_("Who may make an account"),
        choices=[("invitation", _("Only those who are invited")), ("open", _("Anybody who opens the site"))],
        widget=forms.RadioSelect,
    )
    run_games = forms.ChoiceField(
        label=_("Who may start games"),
        choices=[("everybody", _("Every account")), ("chosen", _("Only you and those named below"))],
        widget=forms.RadioSelect,
        help_text=_("Games under way go on, and solo practice is open to all."),
    )
    gms = ProseField(rows=2, label=_("Their accounts, one a line"), help_text="", required=False)

    def shown(self) -> dict[str, Any]:
        return {
            "sign_up": self.stored.get("SIGN_UP", "invitation"),
            "run_games": self.stored.get("RUN_GAMES", "everybody"),
            "gms": "\n".join(user.username for user in rights.chosen_gms()),
        }

    def clean_gms(self) -> list[User]:
        users = []
        for name in filter(None, map(str.strip, self.cleaned_data["gms"].splitlines())):
            if not (user := User.objects.named(name)):
                raise forms.ValidationError(_("There is no account “%(name)s”."), params={"name": name})
            users.append(user)
        return users
