"""A person's games, with those that need him first."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from gm.games.talk import Talk
from gm.models import Game, Seat, Turn, User
from gm.registry import kind_of
from gm.wording.signs import listed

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
    def shelf(self) -> Literal["urgent", "quiet", "finished"]:
        return "urgent" if self.urgent else "finished" if self.game.over and not self.unread else "quiet"

    @property
    def level(self) -> str:
        """What its rivals are called, in solo practice."""
        practice = kind_of(self.game).tools.practice
        level = practice.levels.get(self.game.level) if practice else None
        return str(level.name) if level else ""

    @property
    def result(self) -> str:
        """How a game that is over ended."""
        if own := kind_of(self.game).wording.result:
            return own(self.game)
        winners = list(self.game.seats.filter(won=True))
        if winners == [self.seat]:
            return ""
        titles = listed(seat.title for seat in winners)
        return _("Victory: %(title)s") % {"title": titles} if winners else _("Nobody won.")

    @property
    def deadline(self) -> datetime | None:
        return self.turn.deadline if self.turn.takes_orders else None


def dashboard_of(user: User) -> list[DashboardItem]:
    parts = [(seat.game, seat) for seat in user.seats.select_related("game")]
    run = [(game, None) for game in Game.objects.run_by(user)]
    items = [_item(user, game, seat) for game, seat in [*parts, *run]]
    items.sort(key=lambda item: item.game.created_at, reverse=True)
    return sorted(items, key=_priority)


def left_by(user: User) -> QuerySet[Game]:
    """The games in which he has held a seat and has no part now, the latest first."""
    left = Game.objects.filter(departures__user=user, departures__seat__isnull=False).distinct()
    return left.exclude(seats__user=user).exclude(gm=user).exclude(co_gms=user).order_by("-created_at")


def last_turn(seat: Seat) -> int:
    """The last published turn in which the seat had a part; 0 if there was none."""
    turns = seat.game.turns.filter(status=Turn.Status.PUBLISHED).values_list("number", "phase_data")
    return max((number for number, phase in turns if seat.number in phase["actors"]), default=0)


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
