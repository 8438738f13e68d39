"""A game at a live table. Its GM enters everything, and a turn is published the moment that he goes on.

Each call takes `seen`, the `mark` of the game as his page showed it. The call that has just been made does
nothing when it comes again, and any other with an old mark raises Conflict.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from gm.accounts import link_tokens
from gm.contract.rules import INTERRUPT, SET_UP, Json, Refused
from gm.games import log
from gm.games.modes import LIVE
from gm.games.quotas import check_may_run
from gm.models import Draft, Game, Submission, Turn, User
from gm.registry import kind_of
from gm.turns import closing, opening, publishing, resolving, rulings, undoing
from gm.turns.locking import Conflict, locked

#: What one tap enters: the whole submission of each seat that it concerns.
Tap = Mapping[int, Json]
#: The empty revisions that `_hold_back_posts` adds.
_HELD_BACK = Q(source=Submission.Source.KEPT, revision__gt=1, public={})


class TapRefused(Refused):
    """Says whose part of a tap it was."""

    def __init__(self, seat: int, refused: Refused) -> None:
        super().__init__(*refused.problems)
        self.seat = seat


class Mark(NamedTuple):
    """Where a game stands. It never has the same mark again, not even after a step back."""

    turn: int
    submissions: int
    steps_back: int


def mark(game: Game) -> Mark:
    sent = Submission.objects.filter(turn__game=game, turn__number=game.turns_published)
    return Mark(game.turns_published, sent.count(), game.acts.filter(code="stepped_back").count())


@transaction.atomic
def create(game: Game, set_ups: Sequence[Json]) -> Game:
    """Save a new game with a seat for each set-up, or raise Refused. `go_on` or `rule` then starts it.

    The same form sent again gives the game that it made.
    """
    gm = User.objects.select_for_update().get(pk=game.referee.pk)
    if game.form_key and (made := gm.games_run.filter(form_key=game.form_key, title=game.title).first()):
        return made
    check_may_run(gm)
    game.mode_key, game.close_early, game.auto_publish, game.turn_hours = LIVE.key, False, False, None
    game.save()
    turn = game.turns.create(number=0, phase_data=asdict(SET_UP))
    tap = {game.seats.create(number=number).number: each for number, each in enumerate(set_ups, 1)}
    _store(game, turn, tap, gm, "")
    kind_of(game).rules.check_start([each.public for each in turn.latest_submissions().values()])
    return game


def enter(game: Game, seen: Mark, tap: Tap, by: User) -> None:
    """Raises Refused, and keeps nothing, if the rules do not take all of it."""
    with locked(game.pk) as game:
        turn, digest = Turn.current(game), _digest(seen, tap)
        if mark(game) == seen:
            _store(game, _in_play(turn), tap, by, digest)
        elif not any(each.digest == digest for each in last_tap(turn)):
            raise stale()


def go_on(game: Game, seen: Mark, by: User, tap: Tap | None = None) -> None:
    """Enter a last tap, if there is one, and play the turn."""
    with locked(game.pk) as game:
        digest = _digest(seen, tap or {})
        if turn := _still_to_play(game, seen, [], digest):
            _store(game, turn, tap or {}, by, digest)
            _play(game, turn)


def rule(game: Game, seen: Mark, content: Json, reason: str, by: User, tap: Tap | None = None) -> None:
    """Enter a last tap, if there is one, and rule. A ruling on the set-up starts the game.

    The phase goes on in the next turn, where what was entered can still be changed. Raises Refused, and
    keeps nothing, if the ruling cannot be carried out.
    """
    with locked(game.pk) as game:
        digest = _digest(seen, tap or {})
        if turn := _still_to_play(game, seen, [content], digest):
            _store(game, turn, tap or {}, by, digest)
            if not turn.number:
                closing.freeze(turn)
            rulings.make_at_once(turn, content, reason, by)
            posts = _hold_back_posts(game, turn)
            _play(game, turn)
            for post in posts:
                carried = Turn.current(game).submissions.get(seat=post.seat)
                opening.revise(carried, Submission.Source.KEPT, post.content, post.public)


def step_back(game: Game, seen: Mark, by: User) -> None:
    """Undo the last tap of this turn or, if it has none, whatever ended the turn before it."""
    with locked(game.pk) as game:
        if (now := mark(game)) != seen:
            last = game.acts.filter(code="stepped_back").last()
            if last and last.data == {"from": list(seen), "to": list(now)}:
                return
            raise stale()
        if game.status == Game.Status.FINALISED:
            raise Conflict("finalised", _("The game is finalised, so nothing can be undone."))
        if not game.turns_published:
            raise Conflict("first", _("The game has not started, so there is no step to take back."))
        if tap := last_tap(Turn.current(game)):
            Submission.objects.filter(pk__in=[each.pk for each in tap]).delete()
        else:
            _reopen(game, game.turns.get(number=game.turns_published - 1))
        after = mark(game)._replace(steps_back=seen.steps_back + 1)
        log.record(game, by, "stepped_back", **{"from": list(seen), "to": list(after)})


def last_tap(turn: Turn) -> list[Submission]:
    """The submissions that a step back would remove. Those carried over a ruling are not among them."""
    if turn.published_at or not turn.number:
        return []
    entered = list(turn.submissions.filter(source=Submission.Source.GM).order_by("-created_at", "-pk"))
    # A tap is also known by its time, since a file does not keep the digest.
    return [e for e in entered if (e.digest, e.created_at) == (entered[0].digest, entered[0].created_at)]


def began_at(turn: Turn) -> datetime:
    """When its phase began, which is some turns ago if rulings have interrupted it."""
    began = turn.opened_at
    earlier = turn.game.turns.filter(number__lt=turn.number, phase_data__name=turn.phase.name)
    interrupted = dict(
        earlier.filter(rulings__content__do=INTERRUPT["do"]).values_list("number", "opened_at")
    )
    for number in range(turn.number - 1, 0, -1):
        if number not in interrupted:
            break
        began = interrupted[number]
    return began


def stale() -> Conflict:
    text = _("That page was out of date, so nothing was changed. This is where the game stands now.")
    return Conflict("stale", text)


def _digest(seen: Mark, tap: Tap) -> str:
    return link_tokens.digest(json.dumps([seen, tap], sort_keys=True))


def _in_play(turn: Turn) -> Turn:
    if turn.published_at:
        raise Conflict("over", _("The game is over, so nothing was changed."))
    return turn


def _still_to_play(game: Game, seen: Mark, ruled: list[Json], digest: str) -> Turn | None:
    """The turn that he saw; or None if it has just been played as he asks, with these rulings and tap."""
    if (now := mark(game)) == seen:
        return _in_play(Turn.current(game))
    if (now.turn, now.steps_back) == (seen.turn + 1, seen.steps_back):
        turn = game.turns.get(number=seen.turn)
        made = [each.content for each in turn.rulings.all() if each.content != INTERRUPT]
        before = turn.submissions.exclude(digest=digest).exclude(_HELD_BACK)
        if made == ruled and before.count() == seen.submissions:
            return None
    raise stale()


def _store(game: Game, turn: Turn, tap: Tap, by: User, digest: str) -> None:
    if not tap:
        return
    state, latest, now = kind_of(game).storage.load(game), turn.latest_submissions(), timezone.now()
    seats, new = {seat.number: seat for seat in game.seats.all()}, []
    for number, content in sorted(tap.items()):
        others = [each.public for seat, each in latest.items() if seat != number]
        try:
            accepted, saved = kind_of(game).rules.accept(state, number, content, others), latest.get(number)
        except Refused as refused:
            raise TapRefused(number, refused) from None
        if accepted.content == (saved.content if saved else {}):
            continue
        latest[number] = Submission(
            turn=turn,
            seat=seats[number],
            revision=saved.revision + 1 if saved else 1,
            author=by,
            source=Submission.Source.GM,
            content=accepted.content,
            public=accepted.public,
            ready=bool(turn.number and accepted.public),
            # One salt for all its revisions, so that no step back rerolls a die.
            salt=saved.salt if saved else link_tokens.new(),
            digest=digest,
            created_at=now,
        )
        new.append(latest[number])
    Submission.objects.bulk_create(new)


def _hold_back_posts(game: Game, turn: Turn) -> list[Submission]:
    """Leave out of an interrupted turn the posts that can be made again in the next, and return them.

    The rules make a post final, but at a table it is only the GM's note of a speech that is still going on.
    If the ruling ends the speech or makes its post illegal, the post counts as it stands.
    """
    rules, posts = kind_of(game).rules, [each for each in turn.latest_submissions().values() if each.final]
    if not (posts and _goes_on(turn, resolving.resolve(turn))):
        return []
    for post in posts:
        opening.revise(post, Submission.Source.KEPT, {})
    draft = resolving.resolve(turn)
    after = rules.after(kind_of(game).storage.load(game), draft.snapshot)
    if all(rules.salvage(after, post.seat.number, post.content) == post.content for post in posts):
        return posts
    turn.submissions.filter(_HELD_BACK).delete()
    return []


def _goes_on(turn: Turn, draft: Draft) -> bool:
    return bool(draft.next_phase and draft.next_phase["name"] == turn.phase.name)


def _play(game: Game, turn: Turn) -> None:
    closing.freeze(turn)
    draft = resolving.resolve(turn)
    draft.number = turn.drafts.count() + 1
    draft.save()
    publishing.apply(game, turn, draft)


def _reopen(game: Game, turn: Turn) -> None:
    """Put a turn back as it was before it closed, and delete all after it."""
    game.turns.filter(number__gt=turn.number).delete()
    for rows in (turn.reports, turn.drafts, turn.rulings, turn.submissions.filter(_HELD_BACK)):
        rows.all().delete()
    turn.status, turn.salts, turn.closed_at, turn.published_at = Turn.Status.OPEN, None, None, None
    turn.save()
    undoing.rewind(game, turn.number)
