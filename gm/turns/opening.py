"""Opening a turn for orders, for the first time or again. Call these under the game's lock."""

from collections.abc import Iterable
from datetime import datetime

from gm.contract.rules import INTERRUPT, Json
from gm.games import log
from gm.models import Draft, Game, Seat, Submission, Turn, User
from gm.registry import kind_of
from gm.turns import deadlines

Source = Submission.Source


def open_next(game: Game, last: Draft, now: datetime, seats: Iterable[Seat]) -> Turn:
    """If the last turn had been taken back, this one gets back what is still legal of its orders.

    One that had been published too is not opened. It is returned still shelved, to be resolved anew.
    """
    phase = last.next_phase
    assert phase, "The game is over."
    shelved = _bring_forward(game, phase["name"])
    turn = shelved or Turn(number=game.turns_published)
    turn.game, turn.phase_data = game, phase
    promised = deadlines.restarted(game, turn, now)
    if shelved:
        _unshelve(game, turn, now)
    else:
        _start(game, turn, now, seats)
    if INTERRUPT in last.inputs["rulings"] and phase["name"] == last.turn.phase.name:
        _go_on(game, turn, last.turn, now, promised)
    if shelved and turn.status == Turn.Status.OPEN and not turn.interruption():
        _announce_return(game, turn)
    return turn


def _announce_return(game: Game, turn: Turn) -> None:
    """Where what the players were last told of this turn no longer holds."""
    if turn.closed_at:
        deadlines.announce(game, turn, None, "reopened")
    elif any(act.until for act in game.acts.filter(public=True, turn=turn.number)):
        deadlines.announce(game, turn, None, "returned")


def waiting_after(draft: Draft) -> Turn | None:
    """The shelved turn that publishing this draft would bring back."""
    shelved = draft.turn.game.turns.filter(status=Turn.Status.SHELVED)
    return shelved.filter(phase_data__name=draft.next_phase["name"]).first() if draft.next_phase else None


def _bring_forward(game: Game, name: str) -> Turn | None:
    """The first shelved turn of that phase, if any. Either way the next number is left to the phase.

    A correction may change which phase comes next. The other shelved turns then wait behind it for theirs.
    """
    shelved = list(game.turns.filter(number__gte=game.turns_published))
    found = next((turn for turn in shelved if turn.phase.name == name), None)
    if shelved and found is not shelved[0]:
        in_order = [found, *(turn for turn in shelved if turn is not found)]
        # Out of the way first, since no two may ever share a number.
        for first in (game.turns_published + len(in_order), game.turns_published):
            for number, turn in enumerate(in_order, first):
                if turn:
                    turn.number = number
                    turn.save(update_fields=["number"])
    return found


def _go_on(game: Game, turn: Turn, before: Turn, now: datetime, promised: datetime | None) -> None:
    """The phase that a ruling interrupted keeps its time, and all that was sent for it and is still legal.

    `promised` is the deadline that it had itself, if it comes off the shelf.
    The ready marks stay only if nobody has left: that may be a reason to think again.
    """
    if turn.status == Turn.Status.OPEN:
        kept = before.deadline and max(before.deadline, now + deadlines.LEAST_GIVEN)
        dues = (kept, deadlines.restarted(game, before, now), promised)
        deadlines.move(game, turn, max(filter(None, dues), default=None))
        turn.grace_used = before.grace_used
        turn.save()
    rules, state, newer = kind_of(game).rules, kind_of(game).storage.load(game), turn.latest_submissions()
    same_table = turn.phase.actors == before.phase.actors
    for seat, saved in before.latest_submissions().items():
        rethinks = turn.bots_due and _by_its_bot(saved)
        if seat in turn.phase.actors and not (saved.final or saved.dropped or seat in newer or rethinks):
            _carry(turn, saved, rules.salvage(state, seat, saved.content), saved.ready and same_table)


def _carry(turn: Turn, saved: Submission, legal: Json, ready: bool) -> None:
    """Copy a submission whole before pruning it, so that taking the ruling back restores it."""
    copy = turn.submissions.create(
        seat=saved.seat,
        revision=1,
        source=Source.KEPT,
        content=saved.content,
        request=saved.request,
        ready=ready,
        # A turn that has closed before has its salts already.
        salt=saved.salt if turn.salts is None else turn.salts.get(str(saved.seat.number), ""),
    )
    if legal != saved.content:
        revise(copy, Source.PRUNED, legal)


def _unshelve(game: Game, turn: Turn, now: datetime) -> None:
    rules, state, opens = kind_of(game).rules, kind_of(game).storage.load(game), not turn.returns_to_review
    for seat, saved in turn.latest_submissions().items():
        if opens and _by_its_bot(saved):
            # The bot is about to think again.
            continue
        if saved.dropped:
            revise(saved, Source.DROPPED, rules.silence(state, seat))
            continue
        # Start from what was sent, since a second correction may have undone the first.
        sent = saved.origin()
        legal = rules.salvage(state, seat, sent.content)
        # What everybody has heard stands whole or is to be said anew.
        public = sent.public if legal == sent.content and turn.is_for(saved.seat) else {}
        if (legal, public) != (saved.content, saved.public):
            revise(saved, Source.KEPT if legal == sent.content else Source.PRUNED, legal, public)
    if opens:
        open_again(game, turn, None, now)


def open_again(game: Game, turn: Turn, by: User | None, now: datetime) -> None:
    """Open a turn for its full time. Ready marks come off, or the first change would close it."""
    for saved in turn.latest_submissions().values():
        if saved.ready and turn.number and not (saved.final or _by_its_bot(saved)):
            revise(saved, Source.KEPT, saved.content)
    # An ending is withdrawn, or the turn would end the game, unasked, whenever it closed.
    if ending := turn.ending():
        log.record(game, by, "unruled", content=ending.content, reason=ending.reason)
        ending.delete()
    turn.end_lease()
    turn.grace_used = False
    _start(game, turn, now, game.seats.all())


def unready(seat: Seat) -> None:
    """Take a seat's ready mark off, so that an open turn waits for the seat's next player."""
    for turn in seat.game.turns.filter(number__gt=0, status=Turn.Status.OPEN):
        if (saved := turn.submission_of(seat)) and saved.ready and not saved.final:
            revise(saved, Source.KEPT, saved.content)


def _by_its_bot(saved: Submission) -> bool:
    return saved.source == Source.BOT and saved.seat.played_by_bot


def _start(game: Game, turn: Turn, now: datetime, seats: Iterable[Seat]) -> None:
    turn.status, turn.opened_at = Turn.Status.OPEN, now
    deadlines.move(game, turn, deadlines.on_opening(game, turn, now))
    # Bots set up only as the game starts.
    turn.bots_due = bool(turn.number) and any(seat.played_by_bot for seat in seats)
    turn.save()


def revise(saved: Submission, source: Submission.Source, content: Json, public: Json | None = None) -> None:
    """Add a revision that the site makes itself. It is ready only if it is final."""
    dropped = source == Source.DROPPED
    Submission.objects.create(
        turn_id=saved.turn_id,
        seat_id=saved.seat_id,
        revision=saved.revision + 1,
        source=source,
        content=content,
        public=public or {},
        ready=bool(public),
        request="" if dropped else saved.request,
        salt=saved.salt,
    )
