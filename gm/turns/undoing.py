"""Reopening a closed turn, and taking a published one back. Neither loses an order or rerolls a die."""

from django.utils import timezone
from django.utils.translation import gettext as _

from gm.contract.rules import Standing
from gm.games import log
from gm.models import Draft, Game, Turn, User
from gm.models.games import new_edition
from gm.registry import kind_of
from gm.turns import bot_moves, deadlines, opening, publishing
from gm.turns.locking import Conflict, locked


def can_reopen(turn: Turn) -> bool:
    # Once the set-up has been published, the seats have titles that notes and talk depend on.
    founded = turn.number == 0 and turn.taken_back
    # An interrupted phase opens again by being published, in the turn that may hold its later submissions.
    waits = turn.status in (Turn.Status.CLOSED, Turn.Status.REVIEW)
    return waits and not (founded or turn.interruption())


def can_take_back(game: Game, turn: Turn) -> bool:
    return turn.number == game.turns_published - 1 and game.status != Game.Status.FINALISED


def reopen(game: Game, number: int, by: User) -> None:
    with locked(game.pk) as game:
        turn = game.turns.get(number=number)
        if turn.status == Turn.Status.OPEN:
            return
        if not turn.published_at and turn.interruption():
            raise Conflict("interrupted", _("This phase goes on as soon as you publish it."))
        if not can_reopen(turn):
            raise Conflict("published", _("That turn has already been published."))
        opening.open_again(game, turn, by, timezone.now())
        deadlines.announce(game, turn, by, "reopened")
    bot_moves.play(turn)


def take_back(game: Game, number: int, published_at: str, by: User) -> None:
    """`published_at` names the publishing that the GM saw, so that an old tab cannot undo a later one."""
    with locked(game.pk) as game:
        turn = game.turns.get(number=number)
        if turn.published_at is None:
            return
        if game.status == Game.Status.FINALISED:
            raise Conflict("finalised", _("The game is finalised, so nothing can be undone."))
        if not can_take_back(game, turn) or turn.published_at.isoformat() != published_at:
            raise Conflict("stale", _("Something has been published since you opened that page."))
        for later in game.turns.filter(number__gt=number):
            _shelve(later)
        turn.reports.all().delete()
        turn.status, turn.published_at, turn.taken_back = Turn.Status.REVIEW, None, True
        turn.save()
        rewind(game, number)
        log.announce(game, by, "taken_back")


def _shelve(turn: Turn) -> None:
    if turn.status == Turn.Status.OPEN:
        deadlines.stop(turn)
    turn.status = Turn.Status.SHELVED
    turn.end_lease()
    turn.save()


def rewind(game: Game, number: int) -> None:
    """To the game as it stood before that turn, which is no longer published. Call it under the lock."""
    records = list(Draft.objects.published(game).values_list("snapshot", "standings"))
    kind_of(game).storage.restore(game, [snapshot for snapshot, _standings in records])
    standings = [Standing(**each) for each in records[-1][1]] if records else []
    game.seats.filter(npc=True).update(shelved=True)
    if standings:
        game.seats.exclude(number__in=[each.seat for each in standings]).update(shelved=True)
    game.seats.update(title="", out=False, won=False)
    publishing.update_seats(game, standings)
    game.turns_published = number
    game.status = Game.Status.RUNNING if number else Game.Status.SET_UP
    game.edition = new_edition()
    game.save(update_fields=["turns_published", "status", "edition"])
