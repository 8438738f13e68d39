"""A person's games, with those that need him first."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from gm.games.talk import Talk
from gm.models import Game, Seat, Turn, User

State = Literal[
    "review",
    "paste",
    "start",
    "finalise",
    "set_up",
    "orders",
    "not_ready",
    "open",
    "waiting",
    "out",
    "over",
    "sandbox",
]
_NEEDS_HIM: tuple[State, ...] = ("review", "paste", "start", "finalise", "set_up", "orders", "not_ready")
_NEVER = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True)
class DashboardItem:
    game: Game
    #: The reader's seat; None in a game that he runs.
    seat: Seat | None
    turn: Turn
    state: State
    unread: int

    @property
    def urgent(self) -> bool:
        return self.state in _NEEDS_HIM

    @property
    def deadline(self) -> datetime | None:
        return self.turn.deadline if self.turn.takes_orders else None


def dashboard_of(user: User) -> list[DashboardItem]:
    parts = [(seat.game, seat) for seat in user.seats.select_related("game")]
    run = [(game, None) for game in Game.objects.run_by(user)]
    items = [_item(user, game, seat) for game, seat in [*parts, *run]]
    items.sort(key=lambda item: item.game.created_at, reverse=True)
    return sorted(items, key=_priority)


def _priority(item: DashboardItem) -> tuple[int, bool, datetime]:
    # Among those that need him, unread talk never outranks a nearer deadline.
    return 0 if item.urgent else 1 if item.unread else 2, item.game.over, item.deadline or _NEVER


def _item(user: User, game: Game, seat: Seat | None) -> DashboardItem:
    turn = Turn.current(game)
    state = _for_player(game, turn, seat) if seat else _for_gm(game, turn)
    return DashboardItem(game, seat, turn, state, Talk(game, user, seat).unread())


def _for_player(game: Game, turn: Turn, seat: Seat) -> State:
    if game.over:
        return "over"
    # One who has left may still have his last word.
    if seat.out and not turn.is_for(seat):
        return "out"
    if not (turn.takes_orders and turn.is_for(seat)):
        return "waiting"
    saved = turn.submission_of(seat)
    if saved and saved.ready:
        return "waiting"
    if not turn.number:
        return "set_up"
    return "not_ready" if saved and not saved.dropped else "orders"


def _for_gm(game: Game, turn: Turn) -> State:
    if game.mode.sandbox:
        return "sandbox"
    if game.over:
        return "finalise" if game.status == Game.Status.ENDED and game.mode.remote else "over"
    if turn.status != Turn.Status.OPEN:
        return "review"
    if turn.waits_for_gm:
        return "paste"
    return "open" if turn.number else "start"
