"""Which players have been sent their turn sheets. It is kept in the game's log."""

from typing import Literal

from gm.games import log
from gm.models import Game, Seat, User
from gm.turns.locking import locked

#: "stale" is a sheet that was sent before its turn was taken back.
Sent = Literal["no", "yes", "stale"]
_CODES = ("sheet_sent", "sheet_unsent", "taken_back", *log.DEPARTURES)


def sent_sheets(game: Game) -> dict[int, Sent]:
    """By seat number. A seat that is left out has not had this turn's."""
    last: dict[int, tuple[int, Sent]] = {}
    for act in game.acts.filter(code__in=_CODES):
        if act.code == "taken_back":
            # The sheet that opens a turn is the one that tells of the turn before.
            last |= {
                seat: (turn, "stale")
                for seat, (turn, sent) in last.items()
                if turn > act.turn and sent != "no"
            }
        else:
            last[act.data["seat"]] = (act.turn, "yes" if act.code == "sheet_sent" else "no")
    return {
        seat: sent for seat, (turn, sent) in last.items() if sent == "stale" or turn == game.turns_published
    }


def mark(seat: Seat, edition: str, sent: bool, by: User | None) -> bool:
    """False, with nothing marked, if the game has been published or taken back since that edition."""
    with locked(seat.game_id) as game:
        if game.edition != edition:
            return False
        if (sent_sheets(game).get(seat.number) == "yes") != sent:
            log.record(game, by, "sheet_sent" if sent else "sheet_unsent", **log.naming(seat))
        return True
