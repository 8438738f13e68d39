"""What happens in a turn, as codes with data. Words come at display."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

Step = Literal["start", "pass", "guard", "act", "escape", "question", "gather", "pay", "ruling", "end"]
Status = Literal["done", "cancelled", "rejected"]

#: Told to everybody.
News = Literal["founded", "dropped_out", "sect_appeared", "game_over"]
#: Told to one faction. A report lists those that belong to none of its own orders in this order.
Notice = Literal[
    "start",
    "guards_kept",
    "notebook_received",
    "coins_received",
    "member_released",
    "captive_received",
    "defended",
    "member_captured",
    "prisoner_taken",
    "member_rescued",
    "captive_rescued",
    "captive_taken",
    "member_died",
    "captive_died",
    "notebook_taken",
    "notebook_inherited",
    "notebook_lost",
    "member_escaped",
    "captive_escaped",
    "captive_gone",
    "lead",
    "income",
    "coins_changed",
    "member_joined",
    "member_left",
    "member_freed",
    "member_revived",
    "captive_freed",
    "sponsor_joined",
    "sponsor_left",
    "notebook_given",
    "renamed",
    "order_stopped",
    "order",
    "own_dice",
    "sponsors_found",
    "robbery",
    "neutralising",
    "recruited",
    "nobody_recruited",
    "nobody_there",
    "attacked",
    "written",
    "nothing_learned",
    "coins_given",
    "captive_released",
    "captive_handed_over",
]
#: Told to the GM alone.
Secret = Literal[
    "initiative", "roll", "fight", "crime", "lie", "no_target", "stray_notebook", "withheld", "list_ran_out"
]


class Listed(NamedTuple):
    """Where an order stands: in whose list, and at which place from 0."""

    faction: str
    place: int


# Not frozen, since that takes three times as long to make.
@dataclass(slots=True)
class Event:
    code: News | Notice | Secret
    data: dict[str, Any]
    step: Step
    #: The order in whose course it happened.
    during: Listed | None
    #: The faction that is told. An event that is neither told nor public is the GM's alone.
    to: str | None = None
    public: bool = False
