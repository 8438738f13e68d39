"""Publishing: the one step at which a turn's result reaches the world and the players."""

from collections.abc import Mapping

from django.db.models import Exists, JSONField, QuerySet, Value
from django.utils import timezone
from django.utils.translation import gettext as _

from gm.contract.rules import Standing
from gm.games import log
from gm.models import Draft, Game, Report, Seat, Turn, User
from gm.notifications import notices
from gm.prepared import Prepared
from gm.registry import kind_of
from gm.turns import closing, opening
from gm.turns.locking import Conflict, locked


def publish(game: Game, number: int, draft_number: int, by: User) -> None:
    """Publish the draft that the GM saw. Doing it again does nothing."""
    with locked(game.pk) as game:
        turn = game.turns.get(number=number)
        draft = turn.draft()
        if draft is None or draft.number != draft_number:
            raise Conflict("stale", _("The turn has changed since you opened it. Review it again."))
        if turn.status == Turn.Status.REVIEW:
            log.record(game, by, "published", draft=draft.number)
            carry_out(game, turn, draft)


def write_prose(game: Game, number: int, prose: Mapping[str, str], by: User) -> None:
    """Keep the GM's words for a turn's reports; see `Turn.prose`."""
    written = {audience: text for audience, text in prose.items() if text}
    with locked(game.pk) as game:
        turn = game.turns.get(number=number)
        if written == turn.prose:
            return
        if turn.status == Turn.Status.PUBLISHED:
            raise Conflict("published", _("That turn has already been published."))
        log.record(game, by, "wrote")
        turn.prose = written
        turn.save(update_fields=["prose"])


def report_for(turn: Turn, draft: Draft, seat: int) -> Report:
    """A seat's report as publishing would make it, not yet saved or tied to its seat."""
    prose = {part: turn.prose.get(key, "") for part, key in prose_keys(seat).items()}
    return Report(turn=turn, events=draft.reports[str(seat)], **prose)


def prose_keys(seat: int) -> dict[str, str]:
    """Where `Turn.prose` has each part of a seat's report."""
    return {"news": "all", "note": str(seat), "answer": f"answer-{seat}"}


@Prepared
def _in_review_with(turn_id: int, draft_id: int) -> QuerySet[Turn]:
    newer = Draft.objects.filter(turn=turn_id, pk__gt=draft_id)
    return Turn.objects.filter(~Exists(newer), pk=turn_id, status=Turn.Status.REVIEW)


def publish_if_automatic(draft: Draft) -> bool:
    """Whether it did."""
    with locked(draft.turn.game_id) as game:
        for turn in _in_review_with(draft.turn_id, draft.pk):
            turn.game = game
            if turn.publishes_itself and not draft.void:
                carry_out(game, turn, draft)
                return True
    return False


def carry_out(game: Game, turn: Turn, draft: Draft) -> None:
    """Call it under the game's lock."""
    kind_of(game).storage.save(game, draft.snapshot)
    seats = update_seats(game, [Standing(**standing) for standing in draft.standings])
    reports = {int(number): report_for(turn, draft, int(number)) for number in draft.reports}
    for number, report in reports.items():
        # As an expression, since Django would send them all as one array, which psycopg is slow to quote.
        report.seat, report.events = seats[number], Value(report.events, JSONField())
    Report.objects.bulk_create(reports.values())
    now = timezone.now()
    turn.status, turn.published_at = Turn.Status.PUBLISHED, now
    turn.lease, turn.lease_until, turn.attempts = "", None, 0
    turn.save(update_fields=["status", "published_at", "lease", "lease_until", "attempts"])
    game.turns_published = turn.number + 1
    # With no GM there is nothing to take back, and nobody to finalise it.
    over = Game.Status.FINALISED if game.solo else Game.Status.ENDED
    game.status = Game.Status.RUNNING if draft.next_phase else over
    game.save(update_fields=["turns_published", "status"])
    opened = opening.open_next(game, draft, now) if draft.next_phase else None
    if game.live:
        return
    if not game.solo:
        notices.turn_published(turn, seats.values())
    if opened and (opened.status == Turn.Status.SHELVED or (opened.closed_at and opened.interruption())):
        # It had been published, or a ruling had interrupted it and what followed is in the turn after it.
        closing.close(opened)
    elif opened and (game.solo or kind_of(game).phased):
        # Nobody may be left to wait for: bots play on alone, and what was sent may have come back ready.
        closing.close_if_ready(game, opened)


def update_seats(game: Game, standings: list[Standing]) -> dict[int, Seat]:
    """Returns every seat by its number, for its id and its player's."""
    seats = {seat.number: seat for seat in game.all_seats()}
    standing = {Standing(seat.number, seat.title, seat.out, seat.won) for seat in seats.values()}
    # Only a seat that is new gets `npc`: the others keep their own.
    changed = [
        Seat(game=game, number=each.seat, npc=True, title=each.title, out=each.out, won=each.won)
        for each in standings
        if each not in standing
    ]
    Seat.objects.bulk_create(
        changed,
        update_conflicts=True,
        unique_fields=["game", "number"],
        update_fields=["title", "out", "won", "shelved"],
    )
    return {seat.number: seat for seat in changed} | seats
