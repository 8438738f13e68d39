"""A game's settings, which are fixed before the deal."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from gm.contract.rules import Json
from mafia.limits import MAX_POINTS, MAX_QUIET_NIGHTS
from mafia.rules.roles import BAZPORS, SPORT, ShortTable, Variant

Amount = Annotated[float, Field(ge=-MAX_POINTS, le=MAX_POINTS)]


class Points(BaseModel):
    """S9 and S10. `citizen_two` is for a citizen's best move that names two blacks."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", validate_default=True)

    citizen_win: Amount = 3
    citizen_loss: Amount = 0
    sheriff_win: Amount = 4
    sheriff_loss: Amount = -1
    mafia_win: Amount = 4
    mafia_loss: Amount = 0
    don_win: Amount = 5
    don_loss: Amount = -1
    citizen_three: Amount = 1
    citizen_two: Amount = 0.5
    sheriff_three: Amount = 0.5
    sheriff_two: Amount = 0.25
    best_player: Amount = 1


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    speeches: Literal["together", "in_turn"] = "together"
    draw_after: Annotated[int, Field(ge=0, le=MAX_QUIET_NIGHTS)] = 0

    ties: Literal["club", "official"] = "club"
    first_day: Literal["vote", "no_vote", "ballot_only"] = "vote"
    removal_cancels_vote: bool = False
    club_names: bool = False
    points: Points = Points()
    # The default stays out of snapshots, so that older ones still follow from their turns.
    short_table: ShortTable = Field("by_size", exclude_if=lambda value: value == "by_size")

    link: Literal["all", "nato_shayad"] = "all"
    threshold: Literal["table", "majority"] = "table"
    reveal: Literal["none", "team", "role"] = "none"

    def of(self, variant: Variant) -> Json:
        """The settings that this variant has, defaults included."""
        every = self.model_dump() | {"short_table": self.short_table}
        return {key: value for key, value in every.items() if key in KEYS[variant]}


KEYS: dict[Variant, tuple[str, ...]] = {
    SPORT: (
        "speeches",
        "ties",
        "first_day",
        "removal_cancels_vote",
        "draw_after",
        "club_names",
        "points",
        "short_table",
    ),
    BAZPORS: ("speeches", "link", "threshold", "reveal", "draw_after"),
}
