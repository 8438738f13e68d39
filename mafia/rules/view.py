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
from mafia.rules.state import Table, Winner
from mafia.rules.steps import actors, step_of


@dataclass(frozen=True)
class Seen:
    """A seat as the viewer sees it."""

    seat: int
    name: str
    alive: bool
    fouls: int
    disqualified: bool
    #: None unless he knows it.
    role: Role | None
    team: Team | None


@dataclass(frozen=True)
class View:
    variant: Variant
    settings: Json
    seat: int
    #: None before the deal.
    role: Role | None
    seats: list[Seen]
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


def with_posts(table: Table, posts: Iterable[Json]) -> Table:
    """With the nominations of the open phase, which are public as soon as they are posted."""
    in_order = sorted(posts, key=lambda post: post.get("place", 0))
    named = [post["nominate"] for post in in_order if "nominate" in post]
    return table.model_copy(update={"candidates": list(dict.fromkeys([*table.candidates, *named]))})


def offered(table: Table, seat: int) -> Options:
    return step_of(table).offered(table, seat) if seat in actors(table) else {}


def in_the_room(table: Table, seat: int) -> bool:
    """A leaver loses it, and one who was traded for joins it only at nightfall."""
    player = table.players.get(seat)
    return bool(player and player.allies and (table.winner or not player.exit))


def room_is_open(table: Table) -> bool:
    """Whether the mafia may write in it (S2, B3)."""
    return bool(table.winner) or (table.night if table.variant == BAZPORS else table.step == "introduction")


def view_from(table: Table, seat: int) -> View:
    own, bazpors = table.players.get(seat), table.variant == BAZPORS
    confers = bazpors and table.step == "night" and not table.winner and in_the_room(table, seat)
    return View(
        variant=table.variant,
        settings=table.settings.of(table.variant),
        seat=seat,
        role=own.role if own else None,
        seats=[_seen(table, each, seat) for each in sorted(table.players)],
        day=table.day,
        step=table.step,
        winner=table.winner,
        actors=actors(table),
        speakers=list(table.speakers),
        muted=list(table.muted),
        candidates=list(table.candidates),
        no_vote="" if bazpors else why_no_vote(table),
        threshold=threshold(table) if bazpors and own else None,
        options=offered(table, seat),
        answers=[answer.model_dump() for answer in own.answers] if own else [],
        uses_left=_uses_left(table, seat),
        decider=decider(table) if confers else None,
    )


def _seen(table: Table, seat: int, viewer: int) -> Seen:
    player = table.players[seat]
    known = table.winner or seat == viewer or seat in table.players[viewer].allies or player.shown == "role"
    return Seen(
        seat=seat,
        name=player.name,
        alive=not player.exit,
        fouls=player.fouls,
        disqualified=player.disqualified,
        role=player.role if known else None,
        team=player.team if known or player.shown == "team" else None,
    )


def _uses_left(table: Table, seat: int) -> dict[str, int]:
    """The abilities of the seat's own role and, in the mafia's room, those of the mafia's actions."""
    if table.variant != BAZPORS or seat not in table.living:
        return {}
    role, shared = table.players[seat].role, MAFIA_ACTIONS if in_the_room(table, seat) else ()
    return {
        action.ability.name: table.uses_left(action.ability.name) if table.lives(OWNERS[action.key]) else 0
        for action in NIGHT_ORDER
        if action.ability and (action.key in shared or OWNERS[action.key] == role)
    }
