"""What a turn is called."""

from django.utils.translation import gettext as _

from gm.models import Game
from gm.registry import kind_of


def word_turn(game: Game, number: int) -> str:
    if not number:
        return _("Set-up")
    if kind_of(game).phased and number in game.phase_names:
        return kind_of(game).wording.phase(game.phase_names[number])
    return _("Turn %(number)s") % {"number": number}
