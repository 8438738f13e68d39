"""Telling people that a game needs them. This only writes rows; `delivery` does the sending."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from gm.models import Act, Channel, Draft, Game, Letter, Message, Notice, Seat, Turn, User
from gm.models.turns import MAX_ATTEMPTS
from gm.turns.locking import locked
from gm.turns.quiet import quiet_until

Cause = Notice.Cause
#: A user's id, and his seat's unless he runs the game.
Reader = tuple[int, int | None]

#: One who is reading a thread as it is written, or is told two things at once, needs no letter about each.
_WAITS = {Cause.MESSAGE: timedelta(minutes=2), Cause.ANNOUNCED: timedelta(minutes=1)}


def turn_published(game: Game, turn: Turn, seats: Iterable[Seat]) -> None:
    """Call it once the next turn is open. A player hears of the turn that puts him out."""
    seats = list(seats)
    if any(seat.out for seat in seats):
        before = Draft.objects.filter(turn__game=turn.game_id, turn__number=turn.number - 1).order_by(
            "number"
        )
        standings = before.values_list("standings", flat=True).last() or []
        was_out = {each["seat"] for each in standings if each["out"]}
        seats = [
            *(seat for seat in seats if seat.number not in was_out),
            *_following(game, [seat for seat in seats if seat.number in was_out]),
        ]
    _write(turn, _players(seats), Cause.PUBLISHED, f"{turn.number} {turn.published_at}")


def draft_ready(draft: Draft) -> None:
    turn = draft.turn
    if draft.number > 1:
        Notice.objects.filter(turn=turn, cause=Cause.DRAFT).delete()
    _tell(turn, _referees(turn.game), Cause.DRAFT, f"{turn.number} {draft.number}")


def message_received(message: Message, seats: Iterable[Seat], concerns_gm: bool, personal: bool) -> None:
    """Tell a thread's readers, but only once until each has caught up with it."""
    game, place = message.game, {"thread": message.thread, "number": message.number}
    waiting = Notice.objects.current().filter(game=game, cause=Cause.MESSAGE, thread=message.thread)
    told = {message.author_id, *waiting.values_list("user", flat=True)}
    readers = [
        *_players(seats if personal else _following(game, seats)),
        *(_referees(game) if concerns_gm else []),
    ]
    untold = [reader for reader in readers if reader[0] not in told]
    _tell(Turn.current(game), untold, Cause.MESSAGE, f"{message.thread} {message.number}", **place)


def announced(act: Act) -> None:
    game = act.game
    # The new one leads to the same log, and may have undone the old.
    Notice.objects.filter(game=game, cause=Cause.ANNOUNCED).delete()
    everybody = [*_players(_following(game, game.seats.all())), *_referees(game)]
    readers = [reader for reader in everybody if reader[0] != act.author_id]
    _tell(Turn.current(game), readers, Cause.ANNOUNCED, act.code)


def applied(game: Game, first: bool) -> None:
    """Tell the GMs, but only once until each has looked, or has answered all who waited."""
    told = Notice.objects.filter(game=game, cause=Cause.APPLIED)
    (told if first else told.filter(seen=True)).delete()
    _tell(Turn.current(game), _referees(game), Cause.APPLIED, "")


def answered(game: Game, applicant: User) -> None:
    applicant.notices.filter(game=game, cause=Cause.ANSWERED).delete()
    _tell(Turn.current(game), [(applicant.pk, None)], Cause.ANSWERED, "")


def forget(game: Game, user: User) -> None:
    """Delete the notices of one who has left the game."""
    user.notices.filter(game=game).delete()


def sweep() -> None:
    """The notices that no act brings about."""
    due = Turn.objects.filter(status=Turn.Status.OPEN, remind_at__lte=timezone.now())
    for seen in due:
        with locked(seen.game_id) as game:
            for turn in due.filter(pk=seen.pk):
                morning = quiet_until(game, timezone.now())
                if not morning:
                    late = _players(game.seats.filter(number__in=turn.absentees()))
                    _tell(turn, late, Cause.DEADLINE, f"{turn.number} {turn.opened_at}")
                due.filter(pk=turn.pk).update(remind_at=morning)
    failing = Turn.objects.filter(
        Q(attempts__gte=MAX_ATTEMPTS) | Q(awaits_worker=True),
        status__in=[Turn.Status.CLOSED, Turn.Status.REVIEW],
    )
    for turn in failing:
        if turn.stuck:
            with locked(turn.game_id) as game:
                tries = game.acts.filter(code="retried").count()
                _tell(turn, _referees(game), Cause.FAILED, f"{turn.number} {tries}")


def _following(game: Game, seats: Iterable[Seat]) -> list[Seat]:
    """Without those who are out, unless they have asked, have something left to do, or the game is over."""
    seats = list(seats)
    out = [seat.user_id for seat in seats if seat.out and seat.user_id]
    if game.over or not out:
        return seats
    turn = Turn.current(game)
    asked = set(User.objects.filter(pk__in=out, follows_when_out=True).values_list("pk", flat=True))
    return [seat for seat in seats if not seat.out or seat.user_id in asked or turn.is_for(seat)]


def _players(seats: Iterable[Seat]) -> list[Reader]:
    return [(seat.user_id, seat.pk) for seat in seats if seat.user_id]


def _referees(game: Game) -> list[Reader]:
    if game.mode.sandbox:
        return []
    return [(user, None) for user in (game.gm_id, *game.co_gms.values_list("pk", flat=True)) if user]


def _tell(turn: Turn, readers: list[Reader], cause: Notice.Cause, occasion: str, **place: Any) -> None:
    """Give a notice to the readers who have not had it yet. Call it under the game's lock."""
    told = set(
        Notice.objects.filter(game=turn.game_id, cause=cause, occasion=occasion).values_list(
            "user", flat=True
        )
    )
    _write(turn, [reader for reader in readers if reader[0] not in told], cause, occasion, **place)


def _write(turn: Turn, readers: list[Reader], cause: Notice.Cause, occasion: str, **place: Any) -> None:
    common = {"game_id": turn.game_id, "turn": turn, "cause": cause, "occasion": occasion, **place}
    new = Notice.objects.bulk_create(Notice(user_id=user, seat_id=seat, **common) for user, seat in readers)
    by_user = {notice.user_id: notice for notice in new}
    due_at = timezone.now() + _WAITS.get(cause, timedelta())
    Letter.objects.bulk_create(
        Letter(
            user=to.user, channel=to, purpose=Letter.Purpose.NOTICE, notice=by_user[to.user_id], due_at=due_at
        )
        for to in Channel.objects.filter(user__in=by_user, confirmed=True, stopped="").select_related("user")
        if cause not in to.user.muted
    )
