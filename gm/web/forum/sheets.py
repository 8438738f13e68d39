"""The turn sheet: all that a player needs for his next move, as messages to copy."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from gm.games.permissions import reader, seat_context
from gm.games.talk import Talk
from gm.models import Message, Seat, Turn
from gm.web.forum import DIALECTS, messages
from gm.web.forum.tree import parse

MARKUPS = {key: dialect.name for key, dialect in DIALECTS.items()}


def sheet_parts(request: HttpRequest, seat: Seat, markup: str) -> list[str]:
    """The caller checks that the reader may see the seat."""
    game = seat.game
    # No later than the game as it was read, so that the turn and the report fit one another.
    turns = game.turns.filter(number__lte=game.turns_published).exclude(status=Turn.Status.SHELVED)
    reports = seat.reports.filter(turn__number=game.turns_published - 1).select_related("turn")
    turn = turns.latest("number")
    is_open = turn.takes_orders or turn.takes_orders_from(seat)
    context = seat_context(request, seat) | {"turn": turn, "is_open": is_open, "report": reports.first()}
    context["heard"] = _heard(request, seat) if seat.through_gm else []
    html = render_to_string("parts/turn_sheet.html", context, request)
    return messages(parse(html), markup, seat.player or str(seat))


def _heard(request: HttpRequest, seat: Seat) -> list[Message]:
    """What was said to a player who cannot open the site, in this turn and the last."""
    said = Talk(seat.game, reader(request), seat).readable()
    return list(
        said.filter(turn__gte=seat.game.turns_published - 1)
        .exclude(seat=seat)
        .exclude(text="")
        .order_by("pk")
    )
