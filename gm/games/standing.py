"""How a game stands after a turn, as far as everybody may know."""

from dataclasses import dataclass

from gm.models import Draft, Turn
from gm.registry import kind_of


@dataclass(frozen=True)
class PublicStanding:
    playing: list[str]
    out: list[str]
    late: list[str]
    #: The turn after it, while that is open.
    next_turn: Turn | None


def standing(draft: Draft) -> PublicStanding:
    turn, late = draft.turn, _late(draft)
    return PublicStanding(
        playing=[each["title"] for each in draft.standings if draft.next_phase and not each["out"]],
        out=[each["title"] for each in draft.standings if each["out"]],
        late=[each["title"] for each in draft.standings if each["seat"] in late],
        next_turn=turn.game.turns.filter(number=turn.number + 1, status=Turn.Status.OPEN).first(),
    )


def _late(draft: Draft) -> set[int]:
    """In a phased game, who has sent something can tell a role. A turn cut short was missed by nobody."""
    turn = draft.turn
    cut_short = any(ruling.get("do") == "end" for ruling in draft.inputs["rulings"])
    if kind_of(turn.game).phased or not (turn.number and turn.phase.public_marks) or cut_short:
        return set()
    silent = {seat for seat in turn.phase.waits_for if str(seat) not in draft.inputs["revisions"]}
    return silent and silent & turn.awaited()
