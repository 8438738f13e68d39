"""Where a person's notices go, and the letters that he asks for himself."""

from contextlib import suppress
from datetime import timedelta

from django.core import signing
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from gm.contract.limits import MAX_ASKED
from gm.models import Channel, Letter, User
from gm.models.accounts import name_key
from gm.notifications import stops
from gm.notifications.channels import channel_types
from gm.notifications.channels.email import EMAIL
from gm.turns.locking import Conflict

Purpose = Letter.Purpose

CONFIRMATION_LIFE = timedelta(days=3)
_ASKED_FOR = (Purpose.TEST, Purpose.CONFIRM, Purpose.RESET)
_SIGNER_SALT = "gm.channels"


@transaction.atomic
def connect(user: User, kind: str, address: str) -> None:
    """An e-mail address gets nothing but the request to confirm it, until it is confirmed."""
    User.objects.select_for_update().get(pk=user.pk)
    if not user.channels.filter(kind=kind, address=address, stopped="").exists():
        disconnect(user, kind)
        confirmed = not channel_types()[kind].needs_confirming
        ask(user.channels.create(kind=kind, address=address, confirmed=confirmed, language=get_language()))


@transaction.atomic
def disconnect(user: User, kind: str) -> None:
    user.channels.filter(kind=kind).delete()
    if kind == EMAIL:
        User.objects.filter(pk=user.pk).update(email="")


@transaction.atomic
def ask(channel: Channel, purpose: Letter.Purpose | None = None) -> None:
    """Queue a letter: by default a test or, to an address that needs one, a confirmation.

    A stopped channel starts again, and stops again if this letter is refused.
    """
    user, now = User.objects.select_for_update().get(pk=channel.user_id), timezone.now()
    purpose = purpose or (Purpose.TEST if channel.confirmed else Purpose.CONFIRM)
    if channel.letters.filter(purpose=purpose, attempts=0, due_at__isnull=False).exists():
        return
    asked = user.letters.filter(purpose__in=_ASKED_FOR, created_at__gt=now - timedelta(hours=1))
    if asked.count() >= MAX_ASKED:
        raise Conflict(
            "too_many", _("You have asked for many letters in a short time. Try again in an hour.")
        )
    channel.letters.filter(purpose=purpose).update(due_at=None)
    stops.restart(channel)
    channel.letters.create(user=user, purpose=purpose, due_at=now)


def confirmation_token(channel: Channel) -> str:
    return signing.dumps(channel.pk, salt=_SIGNER_SALT)


def to_confirm(user: User, token: str) -> Channel | None:
    """The user's own channel that the link confirms. A stranger's link must confirm nothing."""
    try:
        pk = signing.loads(token, salt=_SIGNER_SALT, max_age=CONFIRMATION_LIFE)
    except signing.BadSignature:
        return None
    return user.channels.filter(pk=pk).first()


@transaction.atomic
def confirm(channel: Channel) -> None:
    if Channel.objects.filter(pk=channel.pk).update(confirmed=True) and channel.kind == EMAIL:
        # Django signs this field into a reset link, so the link dies with the address.
        User.objects.filter(pk=channel.user_id).update(email=channel.address)


def ask_for_reset(name_or_address: str) -> None:
    """Send a link for a new password. The caller is not told whether there is such an account."""
    named = Q(user__key=name_key(name_or_address)) | Q(address__iexact=name_or_address)
    for channel in Channel.objects.filter(named, kind=EMAIL, confirmed=True):
        with suppress(Conflict):
            ask(channel, Purpose.RESET)
