"""Making accounts, and the link that makes the first."""

from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from gm.accounts import link_tokens
from gm.models import Invitation, SetUpLink, User
from gm.turns.locking import Conflict

SET_UP_LIFE = timedelta(days=1)


def save_new(user: User) -> None:
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise Conflict("name_taken", name_taken()) from None


def sign_up_is_open() -> bool:
    """Sign-up is never open before the first GM exists, since any account ends the set-up link."""
    return settings.SIGN_UP == "open" and User.objects.exists()


def name_taken() -> str:
    return _("This name is taken. Pick another, or sign in if it is yours.")


def new_set_up_link() -> str | None:
    """A fresh link, which ends any earlier one; None once the site has an account."""
    if User.objects.exists():
        return None
    token = link_tokens.new()
    with transaction.atomic():
        SetUpLink.objects.all().delete()
        SetUpLink.objects.create(
            token_hash=link_tokens.digest(token), expires_at=timezone.now() + SET_UP_LIFE
        )
    return link_tokens.link("set-up", token)


def key_has_changed() -> bool:
    """Whether the latest session was signed with another secret key or, with none, the latest invitation."""
    if session := Session.objects.order_by("expire_date").last():
        try:
            signing.loads(session.session_data, salt=SessionStore().key_salt)
        except signing.BadSignature:
            return True
        return False
    invitation = Invitation.objects.filter(expires_at__gt=timezone.now()).order_by("expires_at").last()
    return invitation is not None and invitation.link is None


def find_set_up_link(token: str) -> SetUpLink | None:
    return SetUpLink.objects.filter(
        token_hash=link_tokens.digest(token), expires_at__gt=timezone.now()
    ).first()


@transaction.atomic
def create_first_gm(link: SetUpLink, user: User) -> None:
    if not SetUpLink.objects.select_for_update().filter(pk=link.pk, used_by=None).first():
        raise Conflict("spent", _("This link has already been used."))
    save_new(user)
    SetUpLink.objects.filter(pk=link.pk).update(used_by=user)
