"""Changing the site's settings from its page.

The owner may also play, and need not have the machine. So no change may send him what others trusted to the
settings before it.
"""

from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from gm.models import User
from gm.settings import changeable, file, live
from gm.settings.environment import variables
from gm.telegram import ties
from gm.turns.locking import Conflict

#: Whoever chooses one of these could get a link for somebody's new password.
_CARRY_RESETS = ("BASE_URL", "EMAIL_URL", "EMAIL_FROM")


def stored() -> dict[str, str]:
    """The text of each setting that is given, secrets too."""
    given = changeable.texts(file.read(live.path()))
    return {name: text for name, text in given.items() if name in file.EXAMPLES}


def fixed() -> set[str]:
    """Those that a variable gives, and those that would lead a token so given to another host."""
    names = variables().keys() & file.EXAMPLES.keys()
    if "TELEGRAM_BOT_TOKEN" in names:
        names.add("TELEGRAM_API_URL")
        if not readers_of_token(stored())[0].startswith("https:"):
            names.add("TELEGRAM_PROXY")
    return names


def readers_of_token(given: Mapping[str, str]) -> tuple[str, str]:
    """Who sees the calls to Telegram. A proxy sees only those that have no TLS."""
    url = changeable.api_url(given.get("TELEGRAM_API_URL", ""))
    return url, "" if url.startswith("https:") else given.get("TELEGRAM_PROXY", "")


def change(wanted: Mapping[str, str], owner: User) -> None:
    """An empty text removes a setting. Raises ImproperlyConfigured rather than leave a broken file."""
    with transaction.atomic():
        User.objects.select_for_update().get(pk=owner.pk)
        before = stored()
        changes = {name: wanted[name] for name in wanted if wanted[name] != before.get(name, "")}
        changes = {name: text for name, text in changes.items() if name not in fixed()}
        if changes.keys() & _CARRY_RESETS:
            changes["RESET_BY_MAIL"] = "no"
        after = {name: text for name, text in (before | changes).items() if text}
        changeable.from_texts(after)
        if _bot(after) != _bot(before):
            ties.forget_all()
        _write(changes)
    live.refresh(now=True)


def _bot(given: Mapping[str, str]) -> tuple[str, ...]:
    """A token starts with its bot's id, so a new token for the same bot is no change."""
    return given.get("TELEGRAM_BOT_TOKEN", "").partition(":")[0], *readers_of_token(given)


def _write(changes: Mapping[str, str]) -> None:
    try:
        file.write(live.path(), changes)
    except OSError as error:
        text = _("The settings file cannot be written: %(reason)s.")
        raise Conflict("unwritable", text % {"reason": error.strerror}) from None
