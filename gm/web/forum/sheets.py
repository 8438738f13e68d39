"""The turn sheet: all that a player needs for his next move, as messages to copy."""

from collections.abc import Callable

from django.http import HttpRequest
from django.template.loader import render_to_string

from gm.games.permissions import reader, seat_context
from gm.games.talk import Talk
from gm.models import Message, Seat, Turn
from gm.web.forum import DIALECTS, messages

MARKUPS = {key: dialect.name for key, dialect in DIALECTS.items()}
#: So many lines of a sheet in a message are no chance.
_ENOUGH = 4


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
    return messages(html, markup, seat.player or str(seat))


def _heard(request: HttpRequest, seat: Seat) -> list[Message]:
    """What was said to a player who cannot open the site, in this turn and the last."""
    said = Talk(seat.game, reader(request), seat).readable()
    return list(
        said.filter(turn__gte=seat.game.turns_published - 1)
        .exclude(seat=seat)
        .exclude(text="")
        .order_by("pk")
    )


def sheet_lines_in(
    request: HttpRequest, seat: Seat, text: str, block: Callable[[], str]
) -> list[tuple[str, bool]]:
    """A message's lines, each with whether it only repeats the seat's own sheet, which was sent back whole.

    `block` gives the orders that the sheet ends with. They still count, unless the player left them all
    as they were and wrote something of his own.
    """
    lines = text.split("\n")
    if len(lines) < 2 * _ENOUGH:
        return [(line, False) for line in lines]
    sheet = {
        line.strip()
        for markup in MARKUPS
        for part in sheet_parts(request, seat, markup)
        for line in part.splitlines()
    }
    echoed = sheet.intersection(map(str.strip, lines)) - {""}
    orders = block().splitlines()
    ordered = {line for line in echoed if any(order in line for order in orders)}
    if len(echoed - ordered) < _ENOUGH:
        return [(line, False) for line in lines]
    last = max(place for place, line in enumerate(lines) if line.strip() in echoed)
    wrote_more = len(ordered) == len(orders) and any(map(str.strip, lines[last + 1 :]))
    quoted = echoed if wrote_more else echoed - ordered
    return [(line, line.strip() in quoted) for line in lines]
