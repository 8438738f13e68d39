"""A GM's rulings on a turn. Each makes a new draft from the same orders and dice."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _

from gm.contract.limits import MAX_REASON, MAX_RULINGS
from gm.contract.rules import INTERRUPT, Json, Problem, Refused, end_ruling
from gm.games import log
from gm.games.permissions import require
from gm.games.quotas import check_length
from gm.models import Draft, Game, Ruling, Seat, Turn, User
from gm.registry import kind_of
from gm.turns import closing, resolving
from gm.turns.locking import BadArgument, Conflict, locked, not_started


def add(seen: Draft, content: Json, reason: str, by: User, replaces: Json | None = None) -> None:
    """Raises Refused, and keeps nothing, if the ruling cannot be carried out.

    `seen` is the draft that the GM was looking at. Earlier rulings that have all of `replaces` make way.
    """
    with _in_review(seen) as turn:
        # The turn has one more such ruling than the GM saw, so the form was sent twice.
        if len(_like(turn, content)) > seen.inputs["rulings"].count(content):
            return
        for earlier in turn.rulings.all():
            if replaces and earlier.content.items() >= replaces.items():
                withdraw(turn, earlier, by)
        _make_sound(turn, content, reason, by, _redraft)


def add_to_current(turn: Turn, content: Json, reason: str, by: User) -> None:
    """A ruling that needs no draft to be made: on an open turn it waits there. Call it under the lock."""
    if turn.status == Turn.Status.REVIEW:
        _make_sound(turn, content, reason, by, _redraft)
    elif turn.status == Turn.Status.OPEN:
        _next_place(turn)
        _make(turn, content, reason, by)
    else:
        raise Conflict("closed", _("The turn is being resolved. Try again in a moment."))


def add_unseen(turn: Turn, content: Json, reason: str, by: User) -> None:
    """A ruling that is taken alike in any state of the turn, so that it tells nothing of a draft.

    If it cannot be carried out, the review says so. Call it under the game's lock.
    """
    _next_place(turn)
    _make(turn, content, reason, by)
    if turn.status != Turn.Status.OPEN:
        _resolve_anew(turn)


def withdraw_unseen(ruling: Ruling, by: User) -> None:
    """From a turn that is not published, whatever its state. Call it under the game's lock."""
    turn = ruling.turn
    withdraw(turn, ruling, by)
    if turn.status in (Turn.Status.CLOSED, Turn.Status.REVIEW):
        _resolve_anew(turn)


def remove(seen: Draft, place: int, by: User) -> None:
    """The one at that place among the rulings of the draft that the GM was looking at."""
    listed = seen.inputs["rulings"]
    require(place < len(listed))
    with _in_review(seen) as turn:
        like = _like(turn, listed[place])
        if listed[place] != INTERRUPT and len(like) >= listed.count(listed[place]):
            withdraw(turn, like[listed[:place].count(listed[place])], by)
            _redraft(turn)


def possible_winners(game: Game) -> list[Seat]:
    """The seats among which a GM who ends the game may name its winners."""
    return list(game.seats.all()) if kind_of(game).customs.gm_names_winners else []


def end(game: Game, number: int, winners: Sequence[int], reason: str, by: User) -> None:
    """Rule that this turn is the last. Its saved orders still run, and it is reviewed like any other."""
    ending = end_ruling(list(set(winners)))
    with locked(game.pk) as game:
        turn = Turn.current(game)
        if game.status == Game.Status.SET_UP:
            raise not_started()
        if not set(winners) <= {seat.number for seat in possible_winners(game)}:
            raise BadArgument("invalid", "winners", _("You cannot name these as the winners."))
        if turn.number != number or turn.published_at:
            raise Conflict("published", _("That turn has already been published."))
        if earlier := turn.ending():
            if (earlier.content, earlier.reason) == (ending, reason):
                return
            withdraw(turn, earlier, by)
        # The phase is interrupted, so that it goes on if the ending is withdrawn.
        if kind_of(game).phased:
            _interrupt(turn, by)
        _make(turn, ending, reason, by)
        _resolve_anew(turn)


def interrupt(game: Game, number: int, content: Json, reason: str, by: User) -> None:
    """Rule in whatever state the turn is. An open one closes for it, and its phase goes on in the next.

    Raises Refused, and keeps nothing, if the ruling cannot be carried out. The same form sent again
    does nothing.
    """
    if not kind_of(game).phased:
        raise BadArgument("required", "draft", _("Name the draft that you have read."))
    with locked(game.pk) as game:
        turn = game.turns.filter(number=number, number__gt=0).first()
        if turn and any(each.reason == reason for each in _like(turn, content)):
            return
        if turn is None or turn.status in (Turn.Status.PUBLISHED, Turn.Status.SHELVED):
            raise Conflict("published", _("The game has moved on since you opened that page. Look again."))
        make_at_once(turn, content, reason, by)
        _resolve_anew(turn)


def make_at_once(turn: Turn, content: Json, reason: str, by: User) -> None:
    """Call it under the game's lock, and then resolve the turn. Raises Refused."""
    _interrupt(turn, by)
    _make_sound(turn, content, reason, by, resolving.resolve)


def _interrupt(turn: Turn, by: User) -> None:
    if turn.takes_orders or turn.waits_for_gm:
        turn.rulings.create(author=by, content=INTERRUPT)


def _next_place(turn: Turn) -> int:
    place = turn.rulings.count()
    if place >= MAX_RULINGS:
        raise Conflict("full", _("A turn has at most %(most)s rulings.") % {"most": MAX_RULINGS})
    return place


def _make_sound(turn: Turn, content: Json, reason: str, by: User, resolve: Callable[[Turn], Draft]) -> None:
    place, before = _next_place(turn), turn.draft()
    _make(turn, content, reason, by)
    after = resolve(turn)
    if void := after.void.get(str(place)):
        raise Refused(Problem(void["code"], tuple(void["path"]), void["data"]))
    if before:
        kind_of(turn.game).storage.check_growth(before.snapshot, after.snapshot)


def withdraw_ending(game: Game, number: int, by: User) -> None:
    with locked(game.pk) as game:
        turn = Turn.current(game)
        if turn.number == number and not turn.published_at and (ending := turn.ending()):
            withdraw(turn, ending, by)
            _resolve_anew(turn)


@contextmanager
def _in_review(seen: Draft) -> Iterator[Turn]:
    with locked(seen.turn.game_id) as game:
        turn = game.turns.get(pk=seen.turn_id)
        if turn.status != Turn.Status.REVIEW:
            raise Conflict("not_in_review", not_in_review())
        yield turn


def not_in_review() -> str:
    return _("That turn is no longer in review, so nothing was changed.")


def _like(turn: Turn, content: Json) -> list[Ruling]:
    return [ruling for ruling in turn.rulings.all() if ruling.content == content]


def _make(turn: Turn, content: Json, reason: str, by: User) -> None:
    check_length(reason, MAX_REASON)
    turn.rulings.create(author=by, content=content, reason=reason)
    log.record(turn.game, by, "ruled", content=content, reason=reason)


def withdraw(turn: Turn, ruling: Ruling, by: User) -> None:
    log.record(turn.game, by, "unruled", content=ruling.content, reason=ruling.reason)
    ruling.delete()


def _resolve_anew(turn: Turn) -> None:
    if turn.status == Turn.Status.REVIEW:
        _redraft(turn)
    else:
        closing.close(turn)


def _redraft(turn: Turn) -> Draft:
    """Resolve at once, so that a ruling that cannot stand is refused on its own form."""
    draft = resolving.resolve(turn)
    draft.number = turn.drafts.count() + 1
    draft.save()
    return draft
