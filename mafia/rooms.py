"""Who may talk where. Besides their speeches, players have only the mafia's room and the GM."""

from django.utils.translation import gettext as _

from gm.games.talk import PUBLIC
from gm.models import Game
from gm.registry import Room
from mafia import store
from mafia.rules.roles import SPORT
from mafia.rules.view import in_the_room, room_is_open

MAFIA = "mafia"


def rooms(game: Game) -> list[Room]:
    state, everybody = store.load(game), list(game.seats.values_list("number", flat=True))
    silent = _("While the game is on, only the GM writes here. Players talk in their speeches.")
    public = Room(
        PUBLIC, _("Everybody"), everybody, everybody if state.winner or not state.players else [], silent
    )
    if not state.players:
        return [public]
    members = [seat for seat in state.players if in_the_room(state, seat)]
    if state.variant == SPORT:
        shut = _("This room closed when day 1 began. From now on you can only signal in public.")
    else:
        shut = _("This room is closed by day. It opens again at night.")
    return [public, Room(MAFIA, _("The mafia's room"), members, members if room_is_open(state) else [], shut)]
