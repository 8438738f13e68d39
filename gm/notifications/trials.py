"""Trying the site's settings for its owner. Each gives the cause of a failure in words, or else None."""

from django.conf import settings
from django.utils.translation import gettext as _

from gm.notifications import bot_api, smtp, stops
from gm.notifications.channels.base import Text
from gm.notifications.channels.email import EMAIL
from gm.notifications.failures import Failure, Reason
from gm.notifications.telegram_letters import as_failures
from gm.wording.failures import word_failure
from gm.wording.notices import word_test


def try_mail(to: str = "") -> str | None:
    """Sign in to the mail server and, given an address, send a test there."""
    if not settings.EMAIL_HOST:
        return word_failure(Reason.OFF)
    try:
        if to:
            smtp.send(to, Text(*word_test(), settings.BASE_URL))
        else:
            with smtp.signed_in():
                pass
    except Failure as failure:
        return word_failure(failure.reason)
    except ValueError:
        return _("The sender's or the recipient's address is not a valid one.")
    stops.clear_site(EMAIL)
    return None


def try_telegram() -> str | None:
    if not settings.TELEGRAM_BOT_TOKEN:
        return word_failure(Reason.OFF)
    try:
        with as_failures():
            name = bot_api.call("getMe")["username"]
    except Failure as failure:
        # No letter was at stake, so silence is only a broken connection.
        return word_failure(Reason.NETWORK if failure.reason == Reason.UNANSWERED else failure.reason)
    if name.lower() != settings.TELEGRAM_BOT_NAME.lower():
        return _("The token is that of another bot: @%(name)s.") % {"name": name}
    stops.clear_site("telegram")
    return None
