"""Rulings that come as JSON."""

from gm.contract.rules import Json, Problem, Refused
from gm.models import Turn
from gm.registry import Api
from mafia.rules import rulings
from mafia.rules.rulings import Deal, Disqualify, End, Foul, Pardon


def read(content: Json, turn: Turn) -> tuple[Json, None]:
    """Only a live table deals real cards, and by post a draw has a route of its own."""
    ruling, live = rulings.read(content), turn.game.mode.at_table
    if isinstance(ruling, Deal):
        offered = live and not turn.number
    else:
        offered = turn.number > 0 and (
            isinstance(ruling, Foul | Pardon | Disqualify) or (live and isinstance(ruling, End))
        )
    if not offered:
        raise Refused(Problem("bad_ruling", ("do",)))
    return ruling.model_dump(mode="json"), None


API = Api("mafia.api.urls", Json, Foul | Pardon | Disqualify | Deal | End, read)
