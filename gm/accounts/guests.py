"""Guests: accounts that strangers make in order to apply, on a site where sign-up is by invitation."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from gm.accounts.registration import save_new, sign_up_is_open
from gm.contract.limits import GUEST_DAYS, MAX_GUESTS
from gm.models import Application, User
from gm.turns.locking import Conflict


def is_guest(user: object) -> bool:
    """One who comes back while sign-up is open is a guest no longer: he may now make what must be kept."""
    if not (isinstance(user, User) and user.guest):
        return False
    if sign_up_is_open():
        user.guest = False
        user.save(update_fields=["guest"])
    return user.guest


def save_applicant(user: User) -> None:
    """Call it in the transaction that stores his application."""
    user.guest = not sign_up_is_open()
    if user.guest:
        _make_room()
    save_new(user)


def _make_room() -> None:
    guests, since = User.objects.filter(guest=True), timezone.now() - timedelta(days=GUEST_DAYS)
    guests.filter(date_joined__lt=since).exclude(applications__created_at__gte=since).delete()
    if guests.count() >= MAX_GUESTS:
        idle = guests.exclude(applications__status=Application.Status.WAITING).order_by("pk").first()
        if idle is None:
            text = _("The site keeps at most %(most)s new applicants at once. Try again in a few days.")
            raise Conflict("full", text % {"most": MAX_GUESTS})
        idle.delete()
