"""Every seat with its secrets, as the GM sees it."""

from dataclasses import dataclass

from mafia.rules.bazpors.roles import HOLDERS
from mafia.rules.roles import BAZPORS, SPORT
from mafia.rules.state import Player, State
from mafia.wording import terms
from mafia.wording.events import Narrator


@dataclass(frozen=True)
class Row:
    seat: int
    who: str
    face: str
    player: Player
    role: str
    #: The role as it was dealt, if it has changed since.
    dealt: str
    #: When and why the player left.
    exit: str
    uses_left: list[tuple[str, int]]
    linked: bool
    #: The rulings that can be made on this seat.
    rulings: list[str]


def rows(state: State) -> list[Row]:
    narrator = Narrator.of(state)
    return [
        Row(
            seat=seat,
            who=narrator.who(seat),
            face=narrator.face(seat, out=bool(player.exit)),
            player=player,
            role=narrator.role(player.role),
            dealt=narrator.role(player.dealt) if player.dealt != player.role else "",
            exit=_exit(player),
            uses_left=[
                (terms.ability_name(ability), state.uses_left(ability))
                for ability, role in HOLDERS.items()
                if state.variant == BAZPORS and role == player.role and not player.exit
            ],
            linked=seat == state.link and not player.exit,
            rulings=rulings_on(state, player),
        )
        for seat, player in sorted(state.players.items())
    ]


def _exit(player: Player) -> str:
    left = player.exit
    return f"{terms.word_time(left.day, left.night)}: {terms.CAUSES[left.cause]}" if left else ""


def rulings_on(state: State, player: Player) -> list[str]:
    if state.winner or player.disqualified:
        return []
    fouls = ["foul", *(["pardon"] if player.fouls else [])] if state.variant == SPORT else []
    return [*fouls, "disqualify"]
