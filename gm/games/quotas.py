"""The limits that services keep, so that pages and the API refuse alike. Each raises Conflict."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from gm.accounts.rights import may_run_games
from gm.contract.limits import IMPORTS_A_DAY, MAX_PRACTICE, MAX_SANDBOXES, MAX_SEATS
from gm.games.modes import SANDBOX, SOLO
from gm.models import Act, Game, User
from gm.turns.locking import Conflict


def check_length(text: str, most: int) -> None:
    if len(text) > most:
        raise Conflict("too_long", _("This is too long: the limit is %(most)s characters.") % {"most": most})


def check_seats(seats: int) -> None:
    if seats > MAX_SEATS:
        raise Conflict("full", _("A game has at most %(most)s seats.") % {"most": MAX_SEATS})


def check_may_run(user: User) -> None:
    if not may_run_games(user):
        raise Conflict("not_a_gm", _("On this site its owner chooses who may start games. Ask to be added."))


def check_practice(player: User) -> None:
    """Call it under the lock of his account."""
    if player.seats.filter(game__mode_key=SOLO.key).count() >= MAX_PRACTICE:
        text = _("You can keep at most %(most)s practice games. Open one and delete it to start another.")
        raise Conflict("full", text % {"most": MAX_PRACTICE})


def check_sandboxes(owner: User) -> None:
    """Call it under the lock of his account."""
    if owner.games_run.filter(mode_key=SANDBOX.key).count() >= MAX_SANDBOXES:
        text = _("You can keep at most %(most)s sandboxes. Delete one to make another.")
        raise Conflict("full", text % {"most": MAX_SANDBOXES})


def check_real(game: Game) -> None:
    if game.mode.sandbox:
        text = _("A sandbox is for you alone: it has no invitations, deadlines, exports or final record.")
        raise Conflict("sandbox", text)


def check_imports(owner: User) -> None:
    """Call it under the lock of his account."""
    # Counted in the log, since an imported game keeps the date on which its original was made.
    today = Act.objects.filter(
        author=owner, code="imported", created_at__gt=timezone.now() - timedelta(days=1)
    )
    if today.count() >= IMPORTS_A_DAY:
        text = _("You can import at most %(most)s games in 24 hours. Try again later.")
        raise Conflict("full", text % {"most": IMPORTS_A_DAY})
