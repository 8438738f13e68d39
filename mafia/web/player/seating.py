"""The list of seats, as one of them sees it."""

from dataclasses import dataclass
from itertools import takewhile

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
    done = {seat: seat in ready for seat in marked} | dict.fromkeys(_spoken(desk) if marked else (), True)
    return [
        SeatTile(
            seen,
            desk.narrator.who(seen.seat),
            *shown.get(seen.seat, ("", "")),
            _accused(desk) if seen.seat in view.candidates else "",
            done.get(seen.seat),
        )
        for seen in view.seats
    ]


def _spoken(desk: Desk) -> list[int]:
    """Who spoke in this phase before a ruling, which began a new turn without them."""
    phase = desk.turn.phase.name
    earlier = takewhile(lambda report: report.turn.phase.name == phase, reversed(desk.reports))
    events = (event for report in earlier for event in report.events)
    return [event["data"]["seat"] for event in events if event["code"] in ("speech", "muted")]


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
