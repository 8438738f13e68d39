"""Turning a closed turn into a draft. Safe to run any number of times, by any number of workers."""

import logging
from copy import copy
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from dice import Dice
from gm.accounts import link_tokens
from gm.models import Draft, Ruling, Turn
from gm.models.turns import MAX_ATTEMPTS
from gm.notifications import notices
from gm.prepared import Prepared
from gm.registry import kind_of
from gm.turns import publishing
from gm.turns.locking import locked

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=60)


def claimable() -> QuerySet[Turn]:
    """Turns that wait for a draft, or to publish themselves, and that no worker holds."""
    return _claimable_at(timezone.now())


def _claimable_at(now: datetime) -> QuerySet[Turn]:
    voided = Draft.objects.filter(turn=OuterRef("pk")).exclude(void={})
    automatic = Q(~Exists(voided), game__auto_publish=True, game__paused=False, taken_back=False, prose={})
    due = Q(status=Turn.Status.CLOSED) | Q(automatic, status=Turn.Status.REVIEW)
    unheld = Q(lease_until=None) | Q(lease_until__lte=now)
    return Turn.objects.filter(due, unheld, attempts__lt=MAX_ATTEMPTS)


@Prepared
def _if_claimable(turn_id: int, now: datetime) -> QuerySet[Turn]:
    return _claimable_at(now).filter(pk=turn_id)


@Prepared
def _last_draft(turn_id: int) -> QuerySet[Draft]:
    return Draft.objects.filter(turn=turn_id).only("number", "inputs", "created_at").order_by("-number")[:1]


@Prepared
def _rulings(turn_id: int) -> QuerySet[Ruling]:
    return Ruling.objects.filter(turn=turn_id)


def advance(turn_id: int) -> None:
    turn = _claim(turn_id)
    if turn is None:
        return
    try:
        # Outside any transaction: a closed turn's inputs do not change without ending the lease.
        draft = turn.draft() or _store(turn, resolve(turn))
        # Publishing ends the lease.
        if draft and not publishing.publish_if_automatic(draft):
            _held(turn).update(lease="", lease_until=None, attempts=0)
    except Exception:
        logger.exception("Turn %s of game %s failed.", turn.number, turn.game.slug)
        _held(turn).update(lease="", lease_until=None)


def _held(turn: Turn) -> QuerySet[Turn]:
    return Turn.objects.filter(pk=turn.pk, lease=turn.lease)


def _claim(turn_id: int) -> Turn | None:
    seen = _if_claimable.first(turn_id, timezone.now())
    if seen is None:
        return None
    with locked(seen.game_id) as game:
        if turn := _if_claimable.first(turn_id, timezone.now()):
            turn.game, turn.lease, turn.lease_until = game, link_tokens.new(), timezone.now() + LEASE
            turn.attempts += 1
            turn.save(update_fields=["lease", "lease_until", "attempts"])
        return turn


def resolve(turn: Turn) -> Draft:
    """Not yet saved."""
    game = copy(turn.game)
    # The settings may have been changed for a later turn, before this one was taken back.
    if (last := _last_draft.first(turn.pk)) and last.created_at >= turn.opened_at:
        game.settings = last.inputs.get("settings", game.settings)
    sent = turn.latest_submissions()
    rulings = [ruling.content for ruling in _rulings(turn.pk)]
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
    """None if the lease was lost, or if the draft now waits for its GM."""
    with locked(turn.game_id) as turn.game:
        # Its GM has yet to learn that a ruling of his has no effect.
        automatic = turn.publishes_itself and not draft.void
        release = {} if automatic else {"lease": "", "lease_until": None, "attempts": 0}
        if not _held(turn).filter(status=Turn.Status.CLOSED).update(status=Turn.Status.REVIEW, **release):
            return None
        draft.save()
        if automatic:
            return draft
        notices.draft_ready(draft)
        return None
