"""The whole truth of a game between two phases. As JSON, it is a turn's snapshot."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, field_validator

from mafia.rules.bazpors.roles import ROLES, USES
from mafia.rules.bazpors.roles.base import Roster
from mafia.rules.roles import Cause, Role, Team, Variant, line_up
from mafia.rules.settings import Settings
from mafia.rules.teams import team_of

Winner = Literal["town", "mafia", "draw"]

DEAL = "deal"
NIGHTS = ("introduction", "night")


class _Model(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Exit(_Model):
    day: int
    night: bool
    cause: Cause


class Answer(_Model):
    night: int
    target: int
    #: Whether the check found what it looks for.
    found: bool


class Player(_Model):
    name: str
    role: Role
    #: The role as it was dealt, which differs from `role` only after a trade.
    dealt: Role
    exit: Exit | None = None
    #: How much of the player's card was made public as he left.
    shown: Literal["none", "team", "role"] = "none"
    fouls: int = 0
    #: Whether the player's third foul has yet to cost him a speech.
    owes_speech: bool = False
    disqualified: bool = False
    #: The mafia as the player last met them, himself among them.
    allies: list[int] = []
    answers: list[Answer] = []
    best_move: list[int] = []

    @property
    def team(self) -> Team:
        return team_of(self.role)


class State(_Model):
    #: Raised with any change to the snapshot's shape.
    format: Literal[1] = 1
    variant: Variant
    settings: Settings
    players: dict[int, Player] = {}
    #: Night N follows day N, and the introduction is night 0.
    day: int = 0
    step: str = DEAL
    winner: Winner | None = None

    #: Who opened the last day's speeches.
    opener: int = 0
    #: Who has yet to speak in this step, in order.
    speakers: list[int] = []
    #: The speakers who may only nominate (S8).
    muted: list[int] = []
    nominators: list[int] = []
    #: Whom the next vote is on, in order: the nominees, the tied, the suspects or the defendants.
    candidates: list[int] = []
    vote_cancelled: bool = False

    #: The seat that the mohaghegh is linked to (B7).
    link: int | None = None
    #: How often each limited ability has been used, by its name.
    used: dict[str, int] = {}

    @field_validator("used")
    @classmethod
    def _known_abilities(cls, used: dict[str, int]) -> dict[str, int]:
        if unknown := used.keys() - USES.keys():
            raise ValueError(f"no such ability: {min(unknown)}")
        return used

    @property
    def night(self) -> bool:
        return self.step in NIGHTS

    @property
    def in_turn(self) -> bool:
        return self.settings.speeches == "in_turn"

    @property
    def living(self) -> list[int]:
        return sorted(seat for seat, player in self.players.items() if not player.exit)

    @property
    def mafia(self) -> list[int]:
        """The seats of the living mafia."""
        return [seat for seat in self.living if self.players[seat].team == "mafia"]

    def cards(self, seats: int) -> tuple[Role, ...]:
        """What these settings deal to so many seats."""
        return line_up(self.variant, seats, self.settings.short_table)

    def others(self, seat: int) -> list[int]:
        return [each for each in self.living if each != seat]

    def seat_of(self, role: Role) -> int | None:
        """The seat, living or not, that was dealt this role. Only for a role with a single card."""
        return next((seat for seat, player in self.players.items() if player.dealt == role), None)

    def lives(self, role: Role) -> bool:
        return self.seat_of(role) in self.living

    def uses_left(self, ability: str) -> int:
        return USES[ability] - self.used.get(ability, 0)

    def use(self, ability: str, times: int = 1) -> None:
        self.used[ability] = USES[ability] - self.uses_left(ability) + times

    def roster(self) -> Roster:
        """A game of Bazpors, as its roles read it."""
        roles = {seat: ROLES[player.role] for seat, player in self.players.items()}
        return Roster(roles, self.living, {each: self.uses_left(each) for each in USES}, list(ROLES.values()))
