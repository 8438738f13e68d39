"""A GM's rulings on a turn."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from gm.contract import end_ruling
from gm.models import Game, Turn, User
from gm.services import closing
from gm.services.locking import Conflict, locked


def end(game: Game, number: int, winners: Sequence[int], reason: str, by: User) -> None:
    """Rule that this turn is the last. Its saved orders still run, and it is reviewed like any other."""
    ending = end_ruling(list(set(winners)))
    with locked(game.pk):
        turn = game.turns.exclude(status=Turn.Status.PUBLISHED).filter(number=number, number__gt=0).first()
        if turn is None:
            raise Conflict("published", _("That turn has already been published."))
        if turn.rulings.filter(content=ending, reason=reason).exists():
            return
        turn.rulings.filter(content__do="end").delete()
        turn.rulings.create(author=by, content=ending, reason=reason)
        closing.close(turn)


def withdraw_ending(game: Game, number: int, by: User) -> None:
    with locked(game.pk):
        for turn in game.turns.exclude(status=Turn.Status.PUBLISHED).filter(number=number):
            withdrawn, _by_model = turn.rulings.filter(content__do="end").delete()
            if withdrawn:
                closing.close(turn)
