"""The page of the site's owner."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from gm.accounts import link_tokens, rights
from gm.games.permissions import reader, require
from gm.notifications import trials
from gm.owner import changing
from gm.owner.address import try_address
from gm.runtime import backups, daily_backups
from gm.settings import changeable, live
from gm.settings.environment import is_loopback
from gm.turns.locking import Conflict
from gm.web.forms.merging import Merge
from gm.web.forms.owner import AccountsForm, AddressForm, NetworkForm, Part
from gm.web.forms.owner_secrets import MailForm, TelegramForm
from gm.web.throttling import heavy_form

_PARTS = (AddressForm, NetworkForm, AccountsForm, MailForm, TelegramForm)
_BACKUPS_SHOWN = 5


@heavy_form
def page(request: HttpRequest) -> HttpResponse:
    require(bool(settings.SETTINGS_FILE) and rights.is_owner(reader(request)))
    try:
        stored = changing.stored()
        changeable.read(live.path())
    except ImproperlyConfigured as error:
        return render(request, "owner/page.html", {"fault": str(error)})
    pressed = request.POST.get("part", "")
    # An old tab must not open the site to sign-up again, or give back a right that was taken away.
    merge = Merge([AccountsForm(None, stored)])
    sent = merge.merged(request.POST) if pressed == AccountsForm.key else request.POST
    parts = {each.key: each(sent if each.key == pressed else None, stored) for each in _PARTS}
    try:
        if not merge.report_clashes([parts[AccountsForm.key]]) and _act(request, pressed, parts):
            shown = pressed.removesuffix("-off")
            return redirect(f"{reverse('site')}?done={shown}#{shown}")
    except (Conflict, ImproperlyConfigured) as error:
        if pressed in parts:
            parts[pressed].add_error(None, str(error))
        else:
            messages.error(request, str(error))
    return render(request, "owner/page.html", _context(request, parts, stored) | {"seen": merge.seen})


def _act(request: HttpRequest, pressed: str, parts: Mapping[str, Part]) -> bool:
    if pressed == "backups" and connection.vendor == "sqlite":
        _back_up(request)
    elif pressed == "telegram-off":
        changing.change({"TELEGRAM_BOT_TOKEN": "", "TELEGRAM_BOT_NAME": ""}, reader(request))
    elif pressed in parts and parts[pressed].is_valid():
        _save(request, parts[pressed])
    else:
        return False
    return True


def _save(request: HttpRequest, part: Part) -> None:
    wanted = part.wanted()
    if isinstance(part, AddressForm) and not part.fixed:
        wanted["SPARE_URL"] = _spare(request, wanted["BASE_URL"])
    changing.change(wanted, reader(request))
    fault, success = None, _("Saved.")
    if isinstance(part, AccountsForm):
        rights.choose_gms(part.cleaned_data["gms"])
    elif isinstance(part, AddressForm) and wanted["BASE_URL"]:
        fault, success = try_address(), _("Saved. The site answers at this address.")
    elif isinstance(part, MailForm) and settings.EMAIL_HOST:
        fault, success = trials.try_mail(part.cleaned_data["to"]), _("Saved. The mail server works.")
    elif isinstance(part, TelegramForm):
        fault, success = trials.try_telegram(), _("Saved. The bot answers.")
    if fault:
        messages.error(request, _("Saved, but the test failed. %(cause)s") % {"cause": fault})
    else:
        messages.success(request, success)


def _spare(request: HttpRequest, new: str) -> str:
    """The address at which the owner is now goes on working, in case the new one is wrong."""
    # Behind a proxy only the browser knows it. The CSRF check has already held this header to the site's own.
    here = request.headers.get("Origin") or f"{request.scheme}://{request.get_host()}"
    if here == new or here not in settings.CSRF_TRUSTED_ORIGINS:
        return ""
    host = urlsplit(here).hostname
    return "" if is_loopback(host) or host == settings.LOCAL_ADDRESS else here


def _back_up(request: HttpRequest) -> None:
    target = backups.new_path()
    try:
        backups.check_room()
        backups.copy_to(target)
    except CommandError as error:
        messages.error(request, _("No backup was made. %(cause)s") % {"cause": error})
    else:
        messages.success(request, _("The backup is made."))


def _context(request: HttpRequest, parts: Mapping[str, Part], stored: Mapping[str, str]) -> dict[str, Any]:
    done = request.GET.get("done", "")
    return {
        **parts,
        "done": done if done in (*parts, "backups") else "",
        "file": settings.SETTINGS_FILE,
        "base_url": settings.BASE_URL,
        "only_this_machine": link_tokens.links_stay_on_this_machine(),
        "spare_url": stored.get("SPARE_URL"),
        "local_url": settings.LOCAL_ADDRESS and f"http://{settings.LOCAL_ADDRESS}:{settings.PORT}",
        "under_serve": settings.UNDER_SERVE,
        "sends_mail": bool(settings.EMAIL_HOST),
        "resets": settings.RESET_BY_MAIL,
        "allowing_resets": "RESET_BY_MAIL = yes",
        "bot": settings.TELEGRAM_BOT_TOKEN and settings.TELEGRAM_BOT_NAME,
        "backups": _backups() if connection.vendor == "sqlite" else None,
    }


def _backups() -> dict[str, Any]:
    made = backups.listed(backups.folder(), daily_backups.folder())
    return {"folder": backups.folder(), "latest": made[:_BACKUPS_SHOWN], "has_room": backups.has_room()}
