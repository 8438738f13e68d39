"""Sending a letter through the site's mail server, and telling whose fault a refusal is."""

import re
import smtplib
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.core.mail import get_connection, send_mail

from gm.notifications.channels.base import Text
from gm.notifications.failures import Closed, Failure, Final, Locked, Passing, Reason

#: Servers give a mailbox's own codes when it is the site that they refuse, and add one of these.
_POLICY = re.compile(rb"\b5\.7\.\d|relay|sender|authenticat", re.IGNORECASE)


@contextmanager
def signed_in() -> Iterator[Any]:
    connection = get_connection()
    try:
        try:
            connection.open()
        except (OSError, UnicodeError) as error:
            raise _on_opening(error) from None
        yield connection
    finally:
        # A letter that was taken has been sent, however the parting goes.
        with suppress(OSError):
            connection.close()


def send(address: str, text: Text) -> None:
    with signed_in() as connection:
        try:
            send_mail(text.subject, f"{text.body}\n\n{text.link}\n", None, [address], connection=connection)
        except OSError as error:
            raise _on_sending(error) from None


def _on_opening(error: Exception) -> Failure:
    match error:
        case smtplib.SMTPAuthenticationError(smtp_code=code) if code >= 500:
            return Locked(Reason.LOGIN)
        # smtplib can send only a user and a password in ASCII.
        case UnicodeEncodeError(encoding="ascii"):
            return Locked(Reason.LOGIN)
        case ssl.SSLCertVerificationError():
            return Locked(Reason.CERTIFICATE)
        case smtplib.SMTPNotSupportedError() | ssl.SSLError():
            return Locked(Reason.ENCRYPTION)
        case smtplib.SMTPResponseException():
            return Passing(Reason.BUSY)
    return Passing(Reason.NETWORK)


def _on_sending(error: OSError) -> Failure:
    match error:
        case smtplib.SMTPRecipientsRefused():
            code, words = next(iter(error.recipients.values()))
            # 552 is a full mailbox.
            if code < 500 or code == 552:
                return Passing(Reason.BUSY)
            return Passing(Reason.SENDER) if code == 530 or _POLICY.search(words) else Closed(Reason.MAILBOX)
        case smtplib.SMTPResponseException(smtp_code=code) if code < 500:
            return Passing(Reason.BUSY)
        case smtplib.SMTPSenderRefused():
            return Locked(Reason.SENDER)
        case smtplib.SMTPDataError():
            return Passing(Reason.SENDER)
        case smtplib.SMTPResponseException() | smtplib.SMTPNotSupportedError():
            return Final(Reason.REJECTED)
    return Final(Reason.UNANSWERED)
