"""A game's seats, and what each has sent this turn."""

from collections import Counter
from dataclasses import dataclass

from gm.contract.rules import INTERRUPT, Json
from gm.games.log import DEPARTURES
from gm.models import Game, Seat, Submission, Turn


@dataclass(frozen=True)
class SeatStatus:
    seat: Seat
    #: The public part of what the seat has sent this turn.
    public: Json
    #: Whether it has a part in this turn, as one who has left may in his last word.
    acts: bool
    sent: bool
    ready: bool
    #: Told only to the GM: whether a person has saved orders for it.
    by_hand: bool
    #: Counted only for the GM: the turns for which its present player has sent nothing.
    missed: int = 0
    #: Told only to the GM: whether he can enter orders for it now.
    takes_orders: bool = False


def places(game: Game, turn: Turn, for_gm: bool = False) -> list[SeatStatus]:
    submissions = turn.latest_submissions() if turn.status != Turn.Status.PUBLISHED else {}
    marks = for_gm or turn.phase.public_marks
    missed = _missed(game) if for_gm else Counter()
    statuses = []
    for seat in game.seats.select_related("user", "invitation"):
        saved = submissions.get(seat.number)
        acts = not game.over and turn.is_for(seat)
        # Always the same for a bot's seat, or it would show when the GM has stepped in.
        unattended = turn.number > 0 and acts and seat.played_by_bot
        sent = marks and (unattended or bool(saved and not saved.dropped))
        ready = marks and (unattended or bool(saved and saved.ready))
        by_hand = bool(for_gm and saved and not saved.dropped and saved.source != Submission.Source.BOT)
        public = saved.public if saved else {}
        takes = for_gm and acts and turn.takes_orders_from(seat)
        statuses.append(SeatStatus(seat, public, acts, sent, ready, by_hand, missed[seat.number], takes))
    return statuses


def _missed(game: Game) -> Counter[int]:
    seated: dict[int, int] = {}
    last_to_leave: dict[int, str] = {}
    for act in game.acts.filter(code__in=("seated", *DEPARTURES)):
        if act.code != "seated":
            last_to_leave[act.data["seat"]] = act.data.get("player")
        elif act.data.get("player") != last_to_leave.get(act.data["seat"]):
            seated[act.data["seat"]] = act.turn
    sent = set(Submission.objects.filter(turn__game=game).values_list("turn__number", "seat__number"))
    played = game.turns.filter(status=Turn.Status.PUBLISHED)
    # A turn that a ruling has cut short does not count as missed.
    played = played.exclude(rulings__content__do="end").exclude(rulings__content__do=INTERRUPT["do"])
    return Counter(
        seat
        for turn in played.only("game", "number", "phase_data")
        for seat in turn.phase.waits_for
        if (turn.number, seat) not in sent and turn.number >= seated.get(seat, 0)
    )


def requests(turn: Turn) -> list[tuple[Seat, str]]:
    """For the GM alone: what the seats ask of him this turn."""
    sent = sorted(turn.latest_submissions().items())
    return [(submission.seat, submission.request) for _number, submission in sent if submission.request]


def last_awaited(seat: Seat, turn: Turn) -> bool:
    """Whether the seat's ready mark would close the turn. Said only where the marks are public."""
    ready = {number for number, submission in turn.latest_submissions().items() if submission.ready}
    closes = turn.phase.public_marks and seat.game.closes_when_ready
    return closes and turn.awaited() - ready == {seat.number}
