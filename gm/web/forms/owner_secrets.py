"""The parts of the owner's page that hold a secret. A stored one is never shown, nor sent to a new host."""

import re
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from django import forms
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

from gm.notifications import bot_api
from gm.notifications.failures import Failure, Reason
from gm.notifications.telegram_letters import as_failures
from gm.owner import changing
from gm.settings import changeable
from gm.settings.environment import split_url
from gm.web.forms.owner import LineField, Part
from gm.wording.failures import word_failure

_MASK = "***"


def _secret(**options: Any) -> LineField:
    """A refused form shows again what has just been typed, and only that."""
    widget = forms.PasswordInput({"autocomplete": "new-password"}, render_value=True)
    return LineField(widget=widget, **options)


class MailForm(Part):
    key = "mail"
    behind = dict.fromkeys(("host", "scheme", "port", "login", "password"), "EMAIL_URL") | {
        "sender": "EMAIL_FROM"
    }

    host = LineField(label=_("SMTP server"), help_text=_("Such as smtp.yandex.ru. Empty: no mail."))
    scheme = forms.ChoiceField(
        label=_("Encryption"),
        choices=[("smtp+ssl", "SSL (465)"), ("smtp+tls", "STARTTLS (587)"), ("smtp", _("None (25)"))],
    )
    port = forms.IntegerField(label=_("Port, if it is another"), min_value=1, max_value=65535, required=False)
    login = LineField(label=_("Login"))
    password = _secret(
        label=_("Password"),
        help_text=_("Most providers want a special password for apps. Empty: the saved one stays."),
    )
    sender = LineField(label=_("Letters come from"))
    to = forms.EmailField(label=_("Also send a test letter to"), required=False, max_length=254)

    def shown(self) -> dict[str, Any]:
        url = urlsplit(self.stored.get("EMAIL_URL", "smtp+ssl://"))
        # Some providers have one key for both.
        login = _MASK if url.password and url.username == url.password else unquote(url.username or "")
        server = {"host": url.hostname or "", "scheme": url.scheme, "port": url.port, "login": login}
        return server | {"sender": self.stored.get("EMAIL_FROM", "")}

    def clean_host(self) -> str:
        text: str = self.cleaned_data["host"]
        if text and not self.fields["host"].disabled:
            parts = split_url(f"smtp://{text}", "smtp")
            if not (parts and parts.hostname == text.lower() and changeable.host_of(parts)):
                raise forms.ValidationError(_("Give the server's name alone, such as smtp.yandex.ru."))
        return text.lower()

    def clean(self) -> None:
        if self.errors or not self.cleaned_data["host"]:
            return
        if "@" not in self.cleaned_data["sender"]:
            self.add_error("sender", _("Letters need an address to come from."))
        if self.cleaned_data["login"] and not (self.cleaned_data["password"] or self._same_server()):
            self.add_error("password", _("Type the password. A saved one goes only to its own server."))

    def _same_server(self) -> bool:
        return all(
            self.cleaned_data[name] == self.initial[name] for name in ("host", "scheme", "port", "login")
        )

    def wanted(self) -> dict[str, str]:
        return {"EMAIL_URL": self._url(), "EMAIL_FROM": self.cleaned_data["sender"]}

    def _url(self) -> str:
        given = self.cleaned_data
        if self._same_server() and not given["password"]:
            return self.stored.get("EMAIL_URL", "")
        login = given["password"] if given["login"] == _MASK else given["login"]
        account = f"{quote(login, safe='')}:{quote(given['password'], safe='')}@" if login else ""
        port = f":{given['port']}" if given["port"] else ""
        return f"{given['scheme']}://{account}{given['host']}{port}" if given["host"] else ""


class TelegramForm(Part):
    key = "telegram"
    behind = {"token": "TELEGRAM_BOT_TOKEN", "proxy": "TELEGRAM_PROXY", "api_url": "TELEGRAM_API_URL"}

    token = _secret(
        label=_("The bot's token"),
        help_text=_("Send /newbot to @BotFather in Telegram to get one. Empty: the saved one stays."),
    )
    proxy = LineField(
        label=_("Proxy, if Telegram is blocked here"),
        help_text=_("SOCKS5 or HTTP, such as socks5://127.0.0.1:1080. An MTProto proxy will not do."),
    )
    api_url = LineField(
        label=_("Address of the Bot API"),
        help_text=_("Empty: Telegram's own. Whoever runs another can read all that passes."),
    )

    def shown(self) -> dict[str, Any]:
        masked = re.sub("//.*@", f"//{_MASK}@", self.stored.get("TELEGRAM_PROXY", ""))
        return {"proxy": masked, "api_url": self.stored.get("TELEGRAM_API_URL", "")}

    def clean_token(self) -> str:
        token: str = self.cleaned_data["token"]
        if token:
            RegexValidator(changeable.TOKEN, _("A token looks like 123456:ABC-def. Copy it whole."))(token)
        return token

    def clean_proxy(self) -> str:
        text = self.cleaned_data["proxy"]
        if text == self.initial["proxy"]:
            return self.stored.get("TELEGRAM_PROXY", "")
        if f"//{_MASK}@" in text:
            raise forms.ValidationError(_("For another proxy, type its login and password in place of ***."))
        try:
            return changeable.proxy(text)
        except changeable.BadSetting:
            raise forms.ValidationError(_("Write it as socks5://login:password@host:port.")) from None

    def clean_api_url(self) -> str:
        text = self.cleaned_data["api_url"]
        try:
            return changeable.api_url(text) if text else ""
        except changeable.BadSetting:
            raise forms.ValidationError(_("Write it as https://api.telegram.org.")) from None

    def clean(self) -> None:
        if self.errors:
            return
        given = self.cleaned_data
        if not given["token"]:
            same = changing.readers_of_token(super().wanted()) == changing.readers_of_token(self.stored)
            if not (same and "TELEGRAM_BOT_TOKEN" in self.stored):
                self.add_error("token", _("Paste the token. A saved one goes only to its own address."))
                return
            given["token"] = self.stored["TELEGRAM_BOT_TOKEN"]
        given["name"] = _name_of(given["token"], changeable.api_url(given["api_url"]), given["proxy"])

    def wanted(self) -> dict[str, str]:
        return super().wanted() | {"TELEGRAM_BOT_NAME": self.cleaned_data["name"]}


def _name_of(token: str, api_url: str, proxy: str) -> str:
    try:
        with as_failures():
            me = bot_api.call_as(token, api_url, proxy, "getMe")
    except Failure as failure:
        reason = Reason.NETWORK if failure.reason == Reason.UNANSWERED else failure.reason
        raise forms.ValidationError(word_failure(reason)) from None
    name = me.get("username") if isinstance(me, dict) else None
    if not (isinstance(name, str) and re.fullmatch(r"\w{1,64}", name, re.ASCII)):
        raise forms.ValidationError(_("Something answers at that address, but it is not Telegram."))
    return name
