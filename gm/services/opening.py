"""Opening a turn for orders, for the first time or again. Call these under the game's lock."""

from datetime import datetime

from gm.contract import Json
from gm.models import Game, Seat, Submission, Turn, User
from gm.services import bots, deadlines, log

Source = Submission.Source


def open_next(game: Game, phase: Json, now: datetime) -> Turn:
    """If the last turn had been taken back, this one gets back what is still legal of its orders."""
    turn = game.turns.filter(number=game.turns_published).first()
    if turn is None:
        turn = Turn(game=game, number=game.turns_published, phase_data=phase)
        _start(game, turn, now)
    else:
        _unshelve(game, turn, phase, now)
    return turn


def _unshelve(game: Game, turn: Turn, phase: Json, now: datetime) -> None:
    turn.phase_data = phase
    rules, state = game.kind.rules, game.kind.load(game)
    for seat, saved in turn.latest_submissions().items():
        if _by_its_bot(saved):
            # It is about to think again.
            continue
        if saved.dropped:
            revise(saved, Source.DROPPED, rules.silence(state, seat))
            continue
        # As it was sent, since a second correction may have undone the first.
        sent = saved.origin().content
        if (legal := rules.salvage(state, seat, sent)) != saved.content:
            revise(saved, Source.KEPT if legal == sent else Source.PRUNED, legal)
    open_again(game, turn, None, now)


def open_again(game: Game, turn: Turn, by: User | None, now: datetime) -> None:
    """With its full time. Nobody is ready, or it would close at the first change. Foundings stay ready."""
    for saved in turn.latest_submissions().values():
        if saved.ready and turn.number and not _by_its_bot(saved):
            revise(saved, Source.KEPT, saved.content)
    # Or it would end the game, unasked, whenever it closed.
    if ending := turn.ending():
        log.record(game, by, "unruled", content=ending.content, reason=ending.reason)
        ending.delete()
    turn.lease, turn.lease_until, turn.attempts, turn.grace_used = "", None, 0, False
    _start(game, turn, now)


def unready(seat: Seat) -> None:
    """So that an open turn waits for the seat's next player."""
    for turn in seat.game.turns.filter(number__gt=0, status=Turn.Status.OPEN):
        if (saved := turn.submission_of(seat)) and saved.ready:
            revise(saved, Source.KEPT, saved.content)


def _by_its_bot(saved: Submission) -> bool:
    return saved.source == Source.BOT and saved.seat.played_by_bot


def _start(game: Game, turn: Turn, now: datetime) -> None:
    turn.status, turn.opened_at = Turn.Status.OPEN, now
    deadlines.move(game, turn, deadlines.full_time(game, turn.phase.length, now))
    turn.save()
    # Bots set up only as the game starts.
    if turn.number:
        bots.play(game, turn)


def revise(saved: Submission, source: Submission.Source, content: Json) -> None:
    """Add a revision that the site makes itself. It is not marked ready."""
    dropped = source == Source.DROPPED
    Submission.objects.create(
        turn_id=saved.turn_id,
        seat_id=saved.seat_id,
        revision=saved.revision + 1,
        source=source,
        content=content,
        public=saved.public,
        request="" if dropped else saved.request,
        salt=saved.salt,
    )
