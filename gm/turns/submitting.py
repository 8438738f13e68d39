"""Saving what a seat sends."""

import json
from dataclasses import dataclass, replace
from itertools import takewhile

from django.utils.translation import gettext as _

from gm.accounts import link_tokens
from gm.contract.rules import Accepted, Json
from gm.games import log
from gm.games.derived import derived
from gm.games.forerunners import Forerunners
from gm.models import ChatSeat, Game, Seat, Submission, Turn, User
from gm.registry import kind_of
from gm.turns import clock, closing
from gm.turns.locking import Conflict, locked

SALT_PATTERN = r"\A[0-9A-Za-z]{8,64}\Z"


@dataclass(frozen=True)
class Sending:
    #: The turn and the revision that the sender saw; revision 0 if he had saved nothing.
    turn: int
    revision: int
    content: Json
    ready: bool = False
    salt: str = ""
    #: The request to the GM; None keeps the last revision's.
    request: str | None = None
    #: The message that it was read from, for the receipt.
    message: str = ""

    @property
    def digest(self) -> str:
        sent = [self.content, self.ready, self.request, self.message]
        return link_tokens.digest(json.dumps(sent, sort_keys=True))


def submit(seat: Seat, author: User | None, sending: Sending) -> Submission:
    """Store a new revision, or raise Conflict or Refused and store nothing.

    With no author it is from the seat's own player who has no account. The caller has made sure of that.
    """
    # Closing takes the same lock, so an order is either in the turn or refused here.
    with locked(seat.game_id) as game:
        # Read again: its player may have been replaced since his request came in.
        held = game.seats.filter(pk=seat.pk).first()
        if held is None or not (_plays(held, author) or (author and game.is_run_by(author))):
            raise _no_part()
        seat = held
        turn, sending = _aimed_at(game, seat, sending)
        sent = turn.latest_submissions() if turn else {}
        latest = sent.pop(seat.number, None)
        if latest and (latest.revision, latest.digest) == (sending.revision + 1, sending.digest):
            return latest
        turn = _check_current(seat, turn, latest, sending.turn, sending.revision)
        if latest and latest.final and _plays(seat, author):
            raise Conflict("final", _("You have already posted, and a post cannot be changed."))
        request = Forerunners(seat).request(latest) if sending.request is None else sending.request
        accepted = _accept(game, seat, sending.content, [each.public for each in sent.values()])
        return _store(game, turn, seat, author, sending, accepted, request)


def _plays(seat: Seat, author: User | None) -> bool:
    return seat.user_id == author.pk if author else seat.through_gm


def _aimed_at(game: Game, seat: Seat, sending: Sending) -> tuple[Turn | None, Sending]:
    """A ruling does not put the sender's page out of date, as long as its phase goes on."""
    turn = game.turns.filter(number=sending.turn).first()
    while turn and turn.published_at and turn.interruption():
        saved, after = turn.submission_of(seat), game.turns.filter(number=turn.number + 1).first()
        if (
            not after
            or after.phase.name != turn.phase.name
            or sending.revision != (saved.revision if saved else 0)
        ):
            break
        revisions = after.submissions.filter(seat=seat).order_by("revision").values_list("source", flat=True)
        carried = takewhile((Submission.Source.KEPT, Submission.Source.PRUNED).__contains__, revisions)
        turn, sending = after, replace(sending, turn=after.number, revision=len(list(carried)))
    return turn, sending


def _no_part() -> Conflict:
    return Conflict("no_part", _("You have no part in this turn, so this was not saved."))


def _check_current(
    seat: Seat, turn: Turn | None, latest: Submission | None, number: int, revision: int
) -> Turn:
    """The turn, if it still takes orders on top of that revision."""
    if turn and turn.takes_orders and not turn.is_for(seat):
        raise _no_part()
    if turn is None or not turn.takes_orders_from(seat):
        closed = _("Turn %(number)s is not open, so this was not saved.") % {"number": number}
        raise Conflict("closed", closed if number else _("The game has started, so this was not saved."))
    if revision != (latest.revision if latest else 0):
        raise Conflict(
            "stale", _("Something newer was saved from another tab or device, so this was not saved.")
        )
    return turn


def _accept(game: Game, seat: Seat, content: Json, others: list[Json]) -> Accepted:
    storage = kind_of(game).storage
    state = derived(game, ("accepting",), lambda: (storage.load_for_accepting or storage.load)(game))
    return kind_of(game).rules.accept(state, seat.number, content, others)


def _store(
    game: Game,
    turn: Turn,
    seat: Seat,
    author: User | None,
    sending: Sending,
    accepted: Accepted,
    request: str,
) -> Submission:
    entered = not _plays(seat, author)
    if entered and not game.acts.filter(code="entered", turn=turn.number, data__seat=seat.number).exists():
        log.record(game, author, "entered", **log.naming(seat))
    submission = turn.submissions.create(
        seat=seat,
        revision=sending.revision + 1,
        author=author,
        content=accepted.content,
        public=accepted.public,
        request=request,
        message=sending.message,
        ready=sending.ready or bool(turn.number and accepted.public),
        source=Submission.Source.GM if entered else Submission.Source.PLAYER,
        salt=_salt(turn, seat, "" if entered else sending.salt),
        digest=sending.digest,
    )
    if entered and sending.message:
        # The GM has confirmed for him what he wrote to the bot.
        ChatSeat.objects.filter(seat=seat, pasted__message=sending.message).update(pasted=None)
    if submission.ready:
        closing.close_if_ready(game, turn)
    if seat.through_gm and turn.status == Turn.Status.OPEN and turn.overdue:
        clock.expire(game, turn)
    return submission


def _salt(turn: Turn, seat: Seat, own: str) -> str:
    """A submission's salt. It is never a GM's: he knows the secret, and could steer the dice."""
    if turn.salts is not None:
        return str(turn.salts.get(str(seat.number), ""))
    return "" if seat.npc else own or link_tokens.new()
