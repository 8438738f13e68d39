"""What somebody who has left a game can still do."""

from django.utils.translation import gettext as _

from gm.models import Game


def word_departure(game: Game) -> str:
    if game.over:
        return _("You left this game, and it is over. Its GM can send you a link to its replay.")
    return _(
        "You have left this game, so its pages are closed to you. Its GM can invite you back to the same "
        "seat, or send you a link to the replay when it is over."
    )
