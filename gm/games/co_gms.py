"""Sharing the running of a game."""

from django.utils import timezone
from django.utils.translation import gettext as _

from gm.accounts import link_tokens
from gm.accounts.registration import save_new
from gm.games import log, seating
from gm.games.permissions import require
from gm.games.quotas import check_real
from gm.models import CoGMInvitation, Game, User
from gm.notifications import notices
from gm.turns.locking import Conflict, locked


def open_invitation(game: Game) -> CoGMInvitation | None:
    unused = CoGMInvitation.objects.filter(game=game, used_by=None).first()
    return unused if unused and unused.link else None


def invite(game: Game, by: User) -> None:
    require(by == game.gm)
    check_real(game)
    with locked(game.pk) as game:
        if not open_invitation(game):
            CoGMInvitation.objects.update_or_create(CoGMInvitation.fresh() | {"used_by": None}, game=game)
            log.record(game, by, "co_gm_invited")


def withdraw(game: Game, by: User) -> None:
    require(by == game.gm)
    with locked(game.pk) as game:
        if unused := open_invitation(game):
            unused.delete()
            log.record(game, by, "co_gm_uninvited")


def invitation(token: str) -> CoGMInvitation | None:
    """The invitation that the link is for, used or not."""
    return CoGMInvitation.objects.filter(
        token_hash=link_tokens.digest(token), expires_at__gt=timezone.now()
    ).first()


def why_barred(game: Game, user: User) -> str:
    if game.is_run_by(user):
        return _("You already run this game. This link is for somebody else.")
    plays = game.seats.filter(user=user).exists() or seating.joining(game).filter(user=user).exists()
    return _("You play in this game, so you cannot run it.") if plays else ""


def accept(seen: CoGMInvitation, user: User) -> None:
    """Saves his account if it is new."""
    with locked(seen.game_id) as game:
        unused = CoGMInvitation.objects.filter(pk=seen.pk, token_hash=seen.token_hash, used_by=None)
        if not unused.exists():
            raise Conflict("spent", _("This link has already been used."))
        if user.pk is None:
            save_new(user)
        if why := why_barred(game, user):
            raise Conflict("barred", why)
        unused.update(used_by=user)
        game.co_gms.add(user)
        seating.let_in(game, user)
        log.announce(game, user, "co_gm_joined", name=user.username)


def dismiss(game: Game, name: str, by: User) -> None:
    """The GM dismisses anybody. A co-GM can only step down."""
    require(by == game.gm or by.username == name)
    with locked(game.pk) as game:
        for user in game.co_gms.filter(username=name):
            game.co_gms.remove(user)
            game.departures.get_or_create(user=user, seat=None)
            CoGMInvitation.objects.filter(game=game, used_by=user).delete()
            notices.forget(game, user)
            log.announce(game, by, "co_gm_left", name=name)
