"""What the host asks of a game's bot. Pure, like the contract."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from dice import Dice
from gm.contract.rules import Json


class Bot(Protocol):
    def __call__(
        self, seat: int, view: Json, reports: Mapping[int, Sequence[Json]], others: Sequence[Json], dice: Dice
    ) -> Json:
        """A submission, from what a player of the seat would have: its view, its reports by turn, and the
        public parts of what the others have sent. It is never handed the state.
        """


def bot_dice(secret: str, turn: int) -> Dice:
    """Dice for a bot's choices. No player can foresee them, and they tell nothing of the turn's."""
    return Dice(f"{secret} bots", (), turn)
