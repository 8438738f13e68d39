"""The list of seats, as one of them sees it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from gm.games.seat_status import places
from mafia.rules.roles import SPORT
from mafia.rules.view import SeatView
from mafia.web.player.desk import Desk
from mafia.wording.terms import TEAMS, role_icon


@dataclass(frozen=True)
class SeatTile:
    seen: SeatView
    who: str
    #: What everybody knows of the seat's card, and its icon if they know the role.
    shown: str
    icon: str
    #: Why the next vote is on this seat, if it is.
    accused: str
    #: Whether the seat has done its part in this phase; None if it has none, or if that is a secret.
    done: bool | None


def seat_tiles(desk: Desk) -> list[SeatTile]:
    view, turn, shown = desk.view, desk.turn, _shown(desk)
    marked = view.actors if turn.takes_orders and turn.phase.public_marks else []
    ready = {place.seat.number for place in places(desk.seat.game, turn) if place.ready} if marked else ()
    return [
        SeatTile(
            seen,
            desk.narrator.who(seen.seat),
            *shown.get(seen.seat, ("", "")),
            _accused(desk) if seen.seat in view.candidates else "",
            seen.seat in ready if seen.seat in marked else None,
        )
        for seen in view.seats
    ]


def _shown(desk: Desk) -> dict[int, tuple[str, str]]:
    """The cards made public. The viewer's own and his allies' stay off the list, for fear of onlookers."""

    def card(role: str) -> tuple[str, str]:
        return desk.narrator.role(role), role_icon(role)

    if desk.view.winner:
        return {seen.seat: card(seen.role) for seen in desk.view.seats if seen.role}
    told = (event["data"] for each in desk.reports for event in each.events if event["code"] == "shown")
    return {
        each["seat"]: card(each["role"]) if each["role"] else (str(TEAMS[each["team"]]), "") for each in told
    }


def _accused(desk: Desk) -> str:
    if desk.view.variant == SPORT:
        return _("nominated")
    return _("defendant") if desk.view.step in ("defence", "vote") else _("suspect")
