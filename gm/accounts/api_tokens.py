"""Personal tokens for the API."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from gm.accounts import link_tokens
from gm.contract.limits import MAX_TOKENS
from gm.models import Token, User
from gm.turns.locking import Conflict

#: Marks a token, so that one that is found in a file or a chat is recognised.
PREFIX = "dngm_"
#: A token's last use is noted only so often, so that most requests write nothing.
_PRECISION = timedelta(minutes=10)


@transaction.atomic
def issue(user: User, name: str, read_only: bool, form_key: str) -> str:
    """The token itself, which is not kept.

    The same form sent again replaces its token, since the first reply may never have been seen. Once that
    token has been used, it is left alone.
    """
    User.objects.select_for_update().get(pk=user.pk)
    user.tokens.filter(form_key=form_key, used_at=None).delete()
    if user.tokens.filter(form_key=form_key).exists():
        raise Conflict("in_use", _("That token is already in use, and cannot be shown again."))
    if user.tokens.count() >= MAX_TOKENS:
        raise Conflict("full", _("You can have at most %(most)s tokens. Revoke one.") % {"most": MAX_TOKENS})
    secret = PREFIX + link_tokens.new()
    user.tokens.create(
        name=name, read_only=read_only, form_key=form_key, token_hash=link_tokens.digest(secret)
    )
    return secret


def revoke(user: User, form_key: str) -> None:
    """Revoke a token by its form's key, since a row's id may be given to a later token."""
    user.tokens.filter(form_key=form_key).delete()


def use(secret: str) -> Token | None:
    found = Token.objects.filter(token_hash=link_tokens.digest(secret), user__is_active=True)
    token, now = found.select_related("user").first(), timezone.now()
    if token and (token.used_at is None or now - token.used_at > _PRECISION):
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return token
