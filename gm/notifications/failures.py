"""How a letter can fail, by what is then done. None holds an address, a token or a server's words."""

from enum import StrEnum


class Reason(StrEnum):
    """Stored, and worded in `gm.wording.failures`."""

    NETWORK = "network"
    PROXY = "proxy"
    CERTIFICATE = "certificate"
    ENCRYPTION = "encryption"
    BUSY = "busy"
    TOO_FAST = "too_fast"
    UNANSWERED = "unanswered"
    REJECTED = "rejected"
    UNKNOWN = "unknown"
    OFF = "off"

    TOKEN = "token"
    LOGIN = "login"
    SENDER = "sender"

    MAILBOX = "mailbox"
    BLOCKED = "blocked"
    WEBHOOK = "webhook"
    THREAD = "thread"
    FORUM = "forum"


class Failure(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason.value)
        self.reason = reason


class Passing(Failure):
    """The letter is tried again later."""


class Final(Failure):
    """The letter is not tried again: it would be refused again, or it may have arrived."""


class Closed(Failure):
    """The address takes nothing any more, so its channel is stopped."""


class Locked(Failure):
    """The service does not let the site in, so all its letters wait."""


class Throttled(Failure):
    """The channel's letters wait for as long as the service asks."""

    def __init__(self, seconds: float) -> None:
        super().__init__(Reason.TOO_FAST)
        self.seconds = seconds


def no_reply(obstacle: str, sent: bool) -> Failure:
    return Final(Reason.UNANSWERED) if sent else Passing(Reason(obstacle))
