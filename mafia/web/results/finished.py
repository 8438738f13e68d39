"""A finished game as its protocol and its replay both read it."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString

from gm.contract.rules import Json
from gm.games.replay import Replay
from mafia.replay import story
from mafia.rules.roles import SPORT
from mafia.rules.sport.points import Score, scores
from mafia.rules.state import Player, State
from mafia.web.results import best
from mafia.wording import terms
from mafia.wording.events import Narrator

STYLES = ["mafia/results.css"]


@dataclass(frozen=True)
class Fate:
    """How the game went for one seat."""

    seat: int
    who: SafeString
    face: SafeString
    player: Player
    #: The player's username. Empty at a live table, and behind the public link.
    account: str
    #: The role as it was dealt.
    role: str
    #: The night in which a trade made the player mafia, if one did.
    turned: str
    #: When and how the player left, if he did.
    when: str
    how: str
    won: bool
    #: Only sport Mafia has points.
    score: Score | None

    @property
    def disqualified_later(self) -> bool:
        """Whether the player was disqualified when he was out already."""
        left = self.player.exit
        return self.player.disqualified and left is not None and left.cause != "disqualified"


@dataclass
class FinishedGame:
    replay: Replay

    def state_after(self, number: int) -> State:
        return State.model_validate(self.replay.records[number][0])

    @cached_property
    def state(self) -> State:
        return self.state_after(-1)

    @cached_property
    def narrator(self) -> Narrator:
        return Narrator.of(self.state)

    @cached_property
    def logs(self) -> list[list[Json]]:
        return [log for _snapshot, log in self.replay.records]

    @property
    def sport(self) -> bool:
        return self.state.variant == SPORT

    @cached_property
    def best_player(self) -> int | None:
        return best.named(self.replay.game) if self.sport else None

    def outcome(self) -> Json:
        state, who = self.state, self.narrator.who
        (end,) = story.events_of(self.logs, "over")
        return {
            "verdict": terms.WINNERS[state.winner or "draw"],
            "why": terms.ENDINGS[end["data"]["why"]],
            "best_player": who(self.best_player) if self.best_player else "",
        }

    def fates(self, state: State) -> list[Fate]:
        """Each seat's fate as of this state. Only the final state has points."""
        accounts = self.replay.players()
        turned = {event["data"]["seat"]: event["day"] for event in story.events_of(self.logs, "turned")}
        points = scores(state, self.best_player) if self.sport and state.winner else {}
        return [
            Fate(
                seat=seat,
                who=self.narrator.who(seat),
                face=self.narrator.face(seat, out=bool(player.exit)),
                player=player,
                account=accounts.get(seat, ""),
                role=self.narrator.role(player.dealt),
                turned=terms.word_time(turned[seat], True) if player.role != player.dealt else "",
                when=terms.word_time(player.exit.day, player.exit.night) if player.exit else "",
                how=str(terms.CAUSES[player.exit.cause]) if player.exit else "",
                won=player.team == state.winner,
                score=points.get(seat),
            )
            for seat, player in sorted(state.players.items())
        ]
