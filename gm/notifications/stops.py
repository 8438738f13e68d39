"""Channels and services that have stopped taking letters, and telling whoever can mend them."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from gm.accounts import rights
from gm.models import Channel, Letter, ServiceFault, User
from gm.notifications.failures import Reason

#: How often a service that does not let the site in is tried again.
LOCKED_WAIT = timedelta(minutes=5)
#: A fault that comes and goes brings the site's owner no more than one letter in this time.
_BETWEEN_ALARMS = timedelta(hours=6)


@transaction.atomic
def stop(channel: Channel, reason: Reason) -> None:
    if Channel.objects.filter(pk=channel.pk, address=channel.address, stopped="").update(stopped=reason):
        channel.letters.update(due_at=None)
        _tell(channel.user, Letter.Purpose.STOPPED, channel.kind)


def restart(channel: Channel) -> None:
    Channel.objects.filter(pk=channel.pk).update(stopped="")


def follow(kind: str, old: int | str, new: int | str) -> None:
    """Everybody's letters for the old address go to the new."""
    Channel.objects.filter(kind=kind, address=str(old)).update(address=str(new))


@transaction.atomic
def blame_site(kind: str, reason: Reason, locked: bool) -> None:
    held_until = timezone.now() + LOCKED_WAIT if locked else None
    fault = {"reason": reason, "held_until": held_until}
    if ServiceFault.objects.update_or_create(kind=kind, defaults=fault)[1] and (owner := rights.owner()):
        _tell(owner, Letter.Purpose.FAULT, kind)


def clear_site(kind: str) -> None:
    ServiceFault.objects.filter(kind=kind).delete()


def try_again() -> None:
    """The settings may have been mended."""
    ServiceFault.objects.exclude(held_until=None).update(held_until=None)


def faults_for(user: User) -> list[ServiceFault]:
    """Only the site's owner is shown them."""
    faults = list(ServiceFault.objects.order_by("kind"))
    return faults if faults and user == rights.owner() else []


def _tell(user: User, purpose: Letter.Purpose, broken: str) -> None:
    """By his bell, and by his other channels."""
    User.objects.filter(pk=user.pk).update(unseen_trouble=True)
    now = timezone.now()
    lately = user.letters.filter(purpose=purpose, created_at__gt=now - _BETWEEN_ALARMS)
    if purpose == Letter.Purpose.STOPPED or not lately.exists():
        for other in user.channels.filter(confirmed=True, stopped="").exclude(kind=broken):
            other.letters.create(user=user, purpose=purpose, due_at=now)
