"""Why a letter did not arrive, and what to do about it."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from gm.models import Channel, ServiceFault
from gm.notifications.failures import Reason

_WORDS = {
    Reason.NETWORK: gettext_lazy(
        "The site cannot reach the service. Its address may be wrong, or the provider may block it."
    ),
    Reason.PROXY: gettext_lazy("The site cannot reach the service through its proxy."),
    Reason.CERTIFICATE: gettext_lazy(
        "No secure connection could be made. Check the server's name, and the clock of the site's computer."
    ),
    Reason.ENCRYPTION: gettext_lazy(
        "The mail server does not take this kind of encryption or sign-in. "
        "Port 465 usually needs SSL, and port 587 TLS."
    ),
    Reason.BUSY: gettext_lazy("The service is busy or out of order for now."),
    Reason.TOO_FAST: gettext_lazy("The service has asked the site to wait."),
    Reason.UNANSWERED: gettext_lazy(
        "The service gave no answer. It may have arrived, so it is not sent again."
    ),
    Reason.REJECTED: gettext_lazy("The service refused this message."),
    Reason.UNKNOWN: gettext_lazy("Something went wrong on the site."),
    Reason.OFF: gettext_lazy("The site is not set up for this service."),
    Reason.TOKEN: gettext_lazy(
        "Telegram does not accept the token of the site's bot. The site's owner can get one from @BotFather."
    ),
    Reason.LOGIN: gettext_lazy(
        "The mail server does not accept the site's user name and password. "
        "Many need a password made for apps."
    ),
    Reason.SENDER: gettext_lazy(
        "The mail server refuses the site's letters. It may need a sign-in, or another sender's address."
    ),
    Reason.MAILBOX: gettext_lazy("The mail server says that there is no such mailbox."),
    Reason.BLOCKED: gettext_lazy(
        "The bot may not write to this chat. Unblock it and press Start, or add it to the group again."
    ),
    Reason.WEBHOOK: gettext_lazy("Discord no longer accepts this webhook. Remove it and connect a new one."),
    Reason.THREAD: gettext_lazy("The thread is deleted or locked, or is not in the webhook's channel."),
    Reason.FORUM: gettext_lazy(
        "This forum does not let the webhook start a post. Start one, and connect again with its link."
    ),
}


def word_failure(reason: str) -> str:
    return str(_WORDS[Reason(reason)])


def word_stop(channel: Channel) -> str:
    text = _("%(service)s: your notices have stopped.") % {"service": _service(channel.kind)}
    return f"{text} {word_failure(channel.stopped)}"


def word_fault(fault: ServiceFault) -> str:
    text = _("%(service)s: the site cannot send notices.") % {"service": _service(fault.kind)}
    return f"{text} {word_failure(fault.reason)}"


def _service(kind: str) -> str:
    return _("E-mail") if kind == "email" else kind.title()
