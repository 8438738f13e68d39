"""A game's seats, and what each has sent this turn."""

from dataclasses import dataclass

from gm.contract import Json
from gm.models import Game, Seat, Turn


@dataclass(frozen=True)
class Place:
    seat: Seat
    #: The public part of what the seat has sent this turn.
    public: Json
    sent: bool
    ready: bool


def places(game: Game, turn: Turn, for_gm: bool = False) -> list[Place]:
    submissions = turn.latest_submissions() if turn.status != Turn.Status.PUBLISHED else {}
    marks = for_gm or turn.phase.public_marks
    table = []
    for seat in game.seats.select_related("user", "invitation"):
        sent = submissions.get(seat.number)
        table.append(
            Place(
                seat, sent.public if sent else {}, bool(marks and sent), bool(marks and sent and sent.ready)
            )
        )
    return table


def requests(turn: Turn) -> list[tuple[Seat, str]]:
    """For the GM alone: what the seats ask of him this turn."""
    sent = sorted(turn.latest_submissions().items())
    return [(submission.seat, submission.request) for _number, submission in sent if submission.request]


def last_awaited(seat: Seat, turn: Turn) -> bool:
    """Whether the seat's ready mark would close the turn. Said only where the marks are public."""
    ready = {number for number, submission in turn.latest_submissions().items() if submission.ready}
    return turn.phase.public_marks and set(turn.phase.waits_for) - ready == {seat.number}
