"""Finding the letters that are due, and trying each."""

import logging
import threading
from datetime import timedelta

from django.db import close_old_connections
from django.utils import timezone, translation

from gm.models import Letter, Notice
from gm.notifications.channels import channel_types
from gm.notifications.channels.base import Text
from gm.wording.notices import word_letter

logger = logging.getLogger(__name__)

#: The wait after each failed try. When these run out, the letter is given up.
RETRIES = [timedelta(minutes=minutes) for minutes in (1, 5, 15, 60, 240)]
KEPT = timedelta(days=30)
POLL_SECONDS = 2


def run(stop: threading.Event) -> None:
    while not stop.wait(POLL_SECONDS):
        try:
            close_old_connections()
            deliver_due()
        except Exception:
            logger.exception("The courier could not do its round.")


def deliver_due() -> None:
    for letter in Letter.objects.filter(due_at__lte=timezone.now()).order_by("due_at"):
        retry = timezone.now() + RETRIES[letter.attempts] if letter.attempts < len(RETRIES) else None
        # Set before the try, so that a crash leaves a retry, and a second courier leaves it alone.
        if Letter.objects.filter(pk=letter.pk, due_at=letter.due_at).update(
            attempts=letter.attempts + 1, due_at=retry
        ):
            _deliver(letter.pk)


def _deliver(pk: int) -> None:
    row = Letter.objects.filter(pk=pk)
    letter = row.select_related("user", "channel", "notice__game", "notice__turn", "notice__seat").first()
    if letter is None or letter.channel is None or _out_of_date(letter):
        row.update(due_at=None)
        return
    try:
        with translation.override(letter.user.language or letter.channel.language):
            channel_types()[letter.channel.kind].send(letter.channel.address, Text(*word_letter(letter)))
    except Exception as error:
        # The error's text is left out, since it may quote an address or a token.
        logger.warning("A letter by %s was not delivered: %s.", letter.channel.kind, type(error).__name__)
        row.update(failed_at=timezone.now())
    else:
        row.update(due_at=None, sent_at=timezone.now())
        letter.user.letters.filter(created_at__lt=timezone.now() - KEPT).delete()


def _out_of_date(letter: Letter) -> bool:
    if letter.notice is None:
        return False
    wanted = letter.notice.cause not in letter.user.muted
    return not (wanted and Notice.objects.current().filter(pk=letter.notice.pk, seen=False).exists())
