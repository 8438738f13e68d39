"""The ruling by which a player's faction joins a running game."""

from typing import Literal

from pydantic import Field

from factions.rules.founding import Founding, found_for_player
from factions.rules.play import Play
from factions.rules.refusals import Refusal, Why
from factions.rules.rulings.edit import Edit, Moment
from gm.contract.limits import LARGEST


class Join(Edit):
    """It starts as it would have in the set-up, under this turn's rules, and gives orders from the next."""

    do: Literal["join"] = "join"
    seat: int = Field(ge=1, le=LARGEST)
    founding: Founding

    @property
    def moment(self) -> Moment:
        """After victory is checked, so that a newcomer takes it from nobody."""
        return "last"

    def apply(self, play: Play) -> None:
        world = play.world
        if not world.turn or any(event.code == "game_over" for event in play.events):
            raise Refusal(Why.NOT_RUNNING, "do")
        if any(faction.seat == self.seat for faction in world.factions.values()):
            raise Refusal(Why.IN_USE, "seat", code=str(self.seat))
        self.founding.check(world.settings, world.factions)
        found_for_player(play, self.seat, self.founding)
