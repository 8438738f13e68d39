"""What a role's file is made of. The state imports the roles, so they read a `Roster` and not the state."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from mafia.rules.options import Input, One, Option, Shape
from mafia.rules.roles import Cause, Role, Team

_ONE_SEAT = Input("seat")


@dataclass(frozen=True)
class Ability:
    """The limit on an action: so many uses a game."""

    name: str
    uses: int
    #: Whether only picking oneself counts. The action is then still offered once the uses are spent.
    only_on_himself: bool = False


@dataclass(frozen=True)
class Action:
    """Something to do at night."""

    #: Its key in a submission and in a scenario file.
    key: str
    #: What a seat may pick.
    option: Callable[["Roster", int], Option]
    #: Carries out a seat's pick, and returns the code of the result for the GM's log.
    resolve: Callable[["Night", int, Any], str]
    shape: Shape = _ONE_SEAT
    ability: Ability | None = None
    #: Takes the pick before any action is resolved, for an effect that holds all night.
    prepare: Callable[["Night", Any], None] | None = None
    #: For a check: whether a seat finds what it looks for in its target. The seat is told at dawn.
    finds: Callable[["Night", int, int], bool] | None = None


@dataclass(frozen=True)
class RoleRules:
    name: Role
    team: Team
    #: How the role appears to the detective (B4).
    reads_as: Team
    action: Action | None = None
    #: What the mafia may do in place of their shot while the role's holder lives (B3).
    mafia_action: Action | None = None
    immune_to: Collection[Cause] = ()
    #: Whether a trade turns its holder into plain mafia (B3).
    can_be_turned: bool = False


@dataclass(frozen=True)
class Roster:
    """Who holds which role, who lives, and what can still be used."""

    #: By seat, living or not.
    roles: Mapping[int, RoleRules]
    living: list[int]
    #: By the ability's name.
    uses_left: Mapping[str, int]
    #: Every role of Bazpors, dealt or not.
    all_roles: Sequence[RoleRules]

    @property
    def mafia(self) -> list[int]:
        return [seat for seat in self.living if self.roles[seat].team == "mafia"]

    def others(self, seat: int) -> list[int]:
        return [each for each in self.living if each != seat]


@dataclass
class Night:
    """What the actions bring about. None of it reaches the roster, which stays as at nightfall (B2)."""

    roster: Roster
    leaving: dict[int, Cause] = field(default_factory=dict)
    #: The seats that no attack kills, and those whose check finds nothing.
    saved: set[int] = field(default_factory=set)
    blinded: set[int] = field(default_factory=set)
    #: The seat that follows the mohaghegh out, and the one that becomes plain mafia.
    linked: int | None = None
    turned: int | None = None
    suspects: list[int] = field(default_factory=list)

    def attack(self, target: int, cause: Cause) -> str:
        """Kills the target unless he is immune or saved, and returns the code of the result."""
        if cause in self.roster.roles[target].immune_to:
            return "immune"
        if target in self.saved:
            return "saved"
        self.leaving.setdefault(target, cause)
        return "killed"


def any_living(roster: Roster, seat: int) -> Option:
    return One(roster.living)
