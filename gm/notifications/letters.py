"""A letter's life in the database: falling due, being taken for a try, and what comes of the try."""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from gm.models import Channel, Letter, Notice, ServiceFault
from gm.notifications import stops
from gm.notifications.failures import Closed, Failure, Final, Locked, Reason, Throttled
from gm.turns.quiet import quiet_until

logger = logging.getLogger(__name__)

#: The wait after each failed try. When these run out, the letter is given up.
RETRIES = [timedelta(minutes=minutes) for minutes in (1, 5, 15, 60, 240)]
#: A letter that a service keeps waiting is given up at this age.
LONGEST_WAIT = timedelta(days=1)
KEPT = timedelta(days=30)
#: The site's owner is told of these at that failed try of one letter.
_ALARMS = {Reason.SENDER: 1, **dict.fromkeys((Reason.NETWORK, Reason.PROXY, Reason.CERTIFICATE), 3)}


def due() -> QuerySet[Letter]:
    now = timezone.now()
    held = ServiceFault.objects.filter(held_until__gt=now).values("kind")
    free = Letter.objects.exclude(channel__held_until__gt=now).exclude(channel__kind__in=held)
    return free.filter(due_at__lte=now).order_by("due_at", "pk")


def take(pk: int) -> Letter | None:
    """The letter as it was before this try, if it is still to be sent."""
    row = Letter.objects.filter(pk=pk, due_at__lte=timezone.now())
    letter = row.select_related("user", "channel", "notice__game", "notice__turn", "notice__seat").first()
    if letter is None:
        return None
    if _out_of_date(letter):
        row.update(due_at=None)
        return None
    if morning := _hushed_until(letter):
        row.update(due_at=morning)
        return None
    retry = timezone.now() + RETRIES[letter.attempts] if letter.attempts < len(RETRIES) else None
    # Set before the try, so that a crash leaves a retry, and a second courier leaves it alone.
    return (
        letter
        if row.filter(due_at=letter.due_at).update(attempts=letter.attempts + 1, due_at=retry)
        else None
    )


def _out_of_date(letter: Letter) -> bool:
    if letter.channel is None or letter.channel.stopped:
        return True
    if letter.purpose == Letter.Purpose.RESET:
        return not settings.RESET_BY_MAIL
    if letter.purpose == Letter.Purpose.STOPPED:
        return not letter.user.channels.exclude(stopped="").exists()
    if letter.purpose == Letter.Purpose.FAULT:
        return not stops.faults_for(letter.user)
    if letter.notice is None:
        return False
    wanted = letter.notice.cause not in letter.user.muted
    return not (wanted and Notice.objects.current().filter(pk=letter.notice.pk, seen=False).exists())


def _hushed_until(letter: Letter) -> datetime | None:
    reminder = letter.notice if letter.notice and letter.notice.cause == Notice.Cause.DEADLINE else None
    return quiet_until(reminder.game, timezone.now()) if reminder else None


@transaction.atomic
def sent(letter: Letter, channel: Channel, moved_to: str | None) -> None:
    Letter.objects.filter(pk=letter.pk).update(due_at=None, sent_at=timezone.now())
    letter.user.letters.filter(created_at__lt=timezone.now() - KEPT).delete()
    stops.clear_site(channel.kind)
    if moved_to:
        stops.follow(channel.kind, channel.address, moved_to)


@transaction.atomic
def failed(letter: Letter, channel: Channel, failure: Failure) -> None:
    logger.warning("A letter by %s was not delivered: %s.", channel.kind, failure.reason)
    row, now = Letter.objects.filter(pk=letter.pk), timezone.now()
    row.update(failed_at=now, failure=failure.reason)
    if isinstance(failure, Throttled | Locked):
        # It keeps its place in the queue, and this try does not count.
        place = letter.due_at if now - letter.created_at < LONGEST_WAIT else None
        row.update(attempts=letter.attempts, due_at=place)
    match failure:
        case Throttled():
            wait = timedelta(seconds=min(max(failure.seconds, 1), LONGEST_WAIT.total_seconds()))
            Channel.objects.filter(pk=channel.pk).update(held_until=now + wait)
        case Locked():
            stops.blame_site(channel.kind, failure.reason, locked=True)
        case Closed():
            stops.stop(channel, failure.reason)
        case Final():
            row.update(due_at=None)
        case _ if letter.attempts + 1 == _ALARMS.get(failure.reason):
            stops.blame_site(channel.kind, failure.reason, locked=False)
