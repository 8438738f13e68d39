"""All that a seat may know. Its pages and API replies are built from this and from its own reports."""

from collections.abc import Iterable
from dataclasses import dataclass

from gm.contract.rules import Json
from mafia.rules.bazpors.day import threshold
from mafia.rules.bazpors.night import decider
from mafia.rules.bazpors.roles import MAFIA_ACTIONS, NIGHT_ORDER, OWNERS
from mafia.rules.options import Options
from mafia.rules.roles import BAZPORS, Role, Team, Variant
from mafia.rules.sport.day import why_no_vote
from mafia.rules.state import State, Winner
from mafia.rules.steps import actors, step_of


@dataclass(frozen=True)
class SeatView:
    """A seat as the viewer sees it."""

    seat: int
    name: str
    alive: bool
    fouls: int
    disqualified: bool
    #: The role and the team are None unless the viewer knows them.
    role: Role | None
    team: Team | None


@dataclass(frozen=True)
class View:
    variant: Variant
    settings: Json
    seat: int
    #: None before the deal.
    role: Role | None
    seats: list[SeatView]
    day: int
    step: str
    winner: Winner | None
    #: Who acts in this phase, and who has yet to speak in this step.
    actors: list[int]
    speakers: list[int]
    muted: list[int]
    candidates: list[int]
    #: In sport Mafia, why the next vote will not be held; in Bazpors, how many votes it takes.
    no_vote: str
    threshold: int | None
    options: Options
    answers: list[Json]
    uses_left: dict[str, int]
    #: In Bazpors, for the mafia at night: who chooses their action.
    decider: int | None


def with_posts(state: State, posts: Iterable[Json]) -> State:
    """The state with the open phase's nominations, which are public as soon as they are posted."""
    in_order = sorted(posts, key=lambda post: post.get("place", 0))
    named = [post["nominate"] for post in in_order if "nominate" in post]
    return state.model_copy(update={"candidates": list(dict.fromkeys([*state.candidates, *named]))})


def offered(state: State, seat: int) -> Options:
    return step_of(state).offered(state, seat) if seat in actors(state) else {}


def in_the_room(state: State, seat: int) -> bool:
    """Whether a seat is in the mafia's room. A leaver loses it, and a turned player joins at nightfall."""
    player = state.players.get(seat)
    return bool(player and player.allies and (state.winner or not player.exit))


def room_is_open(state: State) -> bool:
    """Whether the mafia may write in their room (S2, B3)."""
    return bool(state.winner) or (state.night if state.variant == BAZPORS else state.step == "introduction")


def view_from(state: State, seat: int) -> View:
    own, bazpors = state.players.get(seat), state.variant == BAZPORS
    confers = bazpors and state.step == "night" and not state.winner and in_the_room(state, seat)
    return View(
        variant=state.variant,
        settings=state.settings.of(state.variant),
        seat=seat,
        role=own.role if own else None,
        seats=[_seen(state, each, seat) for each in sorted(state.players)],
        day=state.day,
        step=state.step,
        winner=state.winner,
        actors=actors(state),
        speakers=list(state.speakers),
        muted=list(state.muted),
        candidates=list(state.candidates),
        no_vote="" if bazpors else why_no_vote(state),
        threshold=threshold(state) if bazpors and own else None,
        options=offered(state, seat),
        answers=[answer.model_dump() for answer in own.answers] if own else [],
        uses_left=_uses_left(state, seat),
        decider=decider(state) if confers else None,
    )


def _seen(state: State, seat: int, viewer: int) -> SeatView:
    player = state.players[seat]
    known = state.winner or seat == viewer or seat in state.players[viewer].allies or player.shown == "role"
    return SeatView(
        seat=seat,
        name=player.name,
        alive=not player.exit,
        fouls=player.fouls,
        disqualified=player.disqualified,
        role=player.role if known else None,
        team=player.team if known or player.shown == "team" else None,
    )


def _uses_left(state: State, seat: int) -> dict[str, int]:
    """The abilities of the seat's own role and, in the mafia's room, those of the mafia's actions."""
    if state.variant != BAZPORS or seat not in state.living:
        return {}
    role, shared = state.players[seat].role, MAFIA_ACTIONS if in_the_room(state, seat) else ()
    return {
        action.ability.name: state.uses_left(action.ability.name) if state.lives(OWNERS[action.key]) else 0
        for action in NIGHT_ORDER
        if action.ability and (action.key in shared or OWNERS[action.key] == role)
    }
