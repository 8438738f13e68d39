"""Turning a closed turn into a draft. Safe to run any number of times, by any number of workers."""

import logging
from copy import copy
from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from dice import Dice
from gm import tokens
from gm.models import Draft, Turn
from gm.models.turns import MAX_ATTEMPTS
from gm.services import notices, publishing
from gm.services.locking import locked

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=60)


def claimable() -> QuerySet[Turn]:
    """Turns that wait for a draft, or to publish themselves, and that no worker holds."""
    automatic = Q(game__auto_publish=True, game__paused=False, taken_back=False, prose={})
    due = Q(status=Turn.Status.CLOSED) | Q(automatic, status=Turn.Status.REVIEW)
    unheld = Q(lease_until=None) | Q(lease_until__lte=timezone.now())
    return Turn.objects.filter(due, unheld, attempts__lt=MAX_ATTEMPTS)


def advance(turn_id: int) -> None:
    turn = _claim(turn_id)
    if turn is None:
        return
    held = Turn.objects.filter(pk=turn_id, lease=turn.lease)
    try:
        # Outside any transaction: a closed turn's inputs do not change without ending the lease.
        draft = turn.draft() or _store(turn, resolve(turn))
        if draft:
            publishing.publish_if_automatic(draft)
    except Exception:
        logger.exception("Turn %s of game %s failed.", turn.number, turn.game.slug)
        held.update(lease="", lease_until=None)
    else:
        held.update(lease="", lease_until=None, attempts=0)


def _claim(turn_id: int) -> Turn | None:
    game_id = claimable().filter(pk=turn_id).values_list("game_id", flat=True).first()
    if game_id is None:
        return None
    with locked(game_id):
        claim = {"lease": tokens.new(), "lease_until": timezone.now() + LEASE, "attempts": F("attempts") + 1}
        if not claimable().filter(pk=turn_id).update(**claim):
            return None
        return Turn.objects.select_related("game").get(pk=turn_id)


def resolve(turn: Turn) -> Draft:
    """Not yet numbered or saved."""
    game = copy(turn.game)
    # The settings may have been changed for a later turn, before this one was taken back.
    if last := turn.drafts.filter(created_at__gte=turn.opened_at).order_by("number").last():
        game.settings = last.inputs.get("settings", game.settings)
    sent = turn.latest_submissions()
    rulings = [ruling.content for ruling in turn.rulings.all()]
    dice = Dice(game.secret, (turn.salts or {}).values(), turn.number)
    contents = {seat: submission.content for seat, submission in sent.items()}
    outcome = game.kind.rules.resolve(game.kind.load(game), contents, rulings, dice)
    revisions = {str(seat): each.revision for seat, each in sent.items()}
    return Draft(
        turn=turn,
        rules_version=game.kind.rules.version,
        inputs={"revisions": revisions, "rulings": rulings, "settings": game.settings},
        **outcome.as_kept(),
    )


def _store(turn: Turn, draft: Draft) -> Draft | None:
    with locked(turn.game_id):
        still_ours = Turn.objects.filter(pk=turn.pk, status=Turn.Status.CLOSED, lease=turn.lease)
        if not still_ours.update(status=Turn.Status.REVIEW):
            return None
        draft.number = turn.drafts.count() + 1
        draft.save()
        if not turn.publishes_itself:
            notices.draft_ready(draft)
        return draft
