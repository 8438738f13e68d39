"""The shape of each key that a submission can have, besides its speech."""

from mafia.rules.bazpors.roles import NIGHT_ORDER
from mafia.rules.options import Input, Shape

#: In the order in which a submission is shown.
SHAPES: dict[str, Shape] = {
    "nominate": Input("seat"),
    "best_move": Input("seats"),
    "vote": Input("seat"),
    "remove_all": Input("flag"),
    "accuse": Input("seats"),
    "proceed": Input("flag"),
    "shot": Input("seat"),
    "don": Input("seat", useless="checked"),
    "sheriff": Input("seat", useless="checked"),
    **{action.key: action.shape for action in NIGHT_ORDER},
}
