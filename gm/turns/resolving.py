"""Turning a closed turn into a draft. Safe to run any number of times, by any number of workers."""

import logging
from copy import copy
from datetime import timedelta
from functools import cache

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from dice import Dice
from gm.accounts import link_tokens
from gm.models import Draft, Game, Turn
from gm.models.turns import MAX_ATTEMPTS, NO_LEASE
from gm.notifications import notices
from gm.registry import kind_of
from gm.turns import publishing
from gm.turns.locking import locked

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=60)


def claimable() -> QuerySet[Turn]:
    """Turns that wait for a draft, or to publish themselves, and that no worker holds."""
    return _waiting().filter(Q(lease_until=None) | Q(lease_until__lte=timezone.now()))


@cache
def _waiting() -> QuerySet[Turn]:
    """Built once, since building it takes longer than running it. It has no join, so that an update of it
    asks these conditions again of a row that another transaction has just changed.
    """
    voided = Draft.objects.filter(turn=OuterRef("pk")).exclude(void={})
    running = Game.objects.filter(pk=OuterRef("game"), auto_publish=True, paused=False)
    automatic = Q(~Exists(voided), Exists(running), taken_back=False, needs_review=False, prose={})
    due = Q(status=Turn.Status.CLOSED) | Q(automatic, status=Turn.Status.REVIEW)
    return Turn.objects.filter(due, attempts__lt=MAX_ATTEMPTS, awaits_worker=False)


def advance(turn_id: int) -> None:
    turn = _claim(turn_id)
    if turn is None:
        return
    try:
        # Outside any transaction: a closed turn's inputs do not change without ending the lease.
        draft = turn.draft() or _store(turn, resolve(turn))
        # Publishing ends the lease.
        if draft and not publishing.publish_if_automatic(draft):
            _held(turn).update(**NO_LEASE)
    except Exception:
        logger.exception("Turn %s of game %s failed.", turn.number, turn.game.slug)
        _held(turn).update(lease="", lease_until=None)


def _held(turn: Turn) -> QuerySet[Turn]:
    return Turn.objects.filter(pk=turn.pk, lease=turn.lease)


def _claim(turn_id: int) -> Turn | None:
    """One update needs no lock: whatever changes a closed turn's inputs also ends its lease."""
    lease = link_tokens.new()
    taken = {"lease": lease, "lease_until": timezone.now() + LEASE, "attempts": F("attempts") + 1}
    if not claimable().filter(pk=turn_id).update(**taken):
        return None
    return Turn.objects.select_related("game").filter(pk=turn_id, lease=lease).first()


def resolve(turn: Turn) -> Draft:
    """The turn's next draft, not yet saved."""
    game = copy(turn.game)
    last = turn.drafts.only("turn", "number", "inputs", "created_at").order_by("number").last()
    # The settings may have been changed for a later turn, before this one was taken back.
    if last and last.created_at >= turn.opened_at:
        game.settings = last.inputs.get("settings", game.settings)
    sent = turn.latest_submissions()
    rulings = list(turn.rulings.values_list("content", flat=True))
    dice = Dice(game.secret, (turn.salts or {}).values(), turn.number)
    contents = {seat: submission.content for seat, submission in sent.items()}
    outcome = kind_of(game).rules.resolve(kind_of(game).storage.load(game), contents, rulings, dice)
    revisions = {str(seat): each.revision for seat, each in sent.items()}
    return Draft(
        turn=turn,
        number=last.number + 1 if last else 1,
        rules_version=kind_of(game).rules.version,
        inputs={"revisions": revisions, "rulings": rulings, "settings": game.settings},
        **outcome.as_kept(),
    )


def _store(turn: Turn, draft: Draft) -> Draft | None:
    """Save the draft, and return it if it may publish itself. Without the lease nothing is saved."""
    with locked(turn.game_id) as turn.game:
        turn.needs_review = kind_of(turn.game).tools.needs_review(draft)
        # A draft with a void ruling waits, since its GM has yet to learn of that.
        automatic = turn.publishes_itself and not draft.void
        release = {"needs_review": turn.needs_review, **({} if automatic else NO_LEASE)}
        if not _held(turn).filter(status=Turn.Status.CLOSED).update(status=Turn.Status.REVIEW, **release):
            return None
        draft.save()
        if automatic:
            return draft
        notices.draft_ready(draft)
        return None
