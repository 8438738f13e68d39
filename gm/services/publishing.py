"""Publishing: the one step at which a turn's result reaches the world and the players."""

from collections.abc import Mapping

from django.utils import timezone
from django.utils.translation import gettext as _

from gm.contract import Standing
from gm.models import Draft, Game, Report, Seat, Turn, User
from gm.services import closing, log, notices, opening
from gm.services.locking import Conflict, locked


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


def publish_if_automatic(draft: Draft) -> None:
    with locked(draft.turn.game_id) as game:
        turn = game.turns.get(pk=draft.turn_id)
        current = turn.status == Turn.Status.REVIEW and not turn.drafts.filter(pk__gt=draft.pk).exists()
        if turn.publishes_itself and current:
            carry_out(game, turn, draft)


def carry_out(game: Game, turn: Turn, draft: Draft) -> None:
    """Call it under the game's lock."""
    game.kind.save(game, draft.snapshot)
    seats = update_seats(game, [Standing(**standing) for standing in draft.standings])
    reports = {int(number): report_for(turn, draft, int(number)) for number in draft.reports}
    for number, report in reports.items():
        report.seat = seats[number]
    Report.objects.bulk_create(reports.values())
    now = timezone.now()
    turn.status, turn.published_at, turn.attempts = Turn.Status.PUBLISHED, now, 0
    turn.save(update_fields=["status", "published_at", "attempts"])
    game.turns_published = turn.number + 1
    # With no GM there is nothing to take back, and nobody to finalise it.
    over = Game.Status.FINALISED if game.solo else Game.Status.ENDED
    game.status = Game.Status.RUNNING if draft.next_phase else over
    game.save(update_fields=["turns_published", "status"])
    opened = opening.open_next(game, draft, now) if draft.next_phase else None
    if game.live:
        return
    if not game.solo:
        notices.turn_published(game, turn)
    if opened and opened.closed_at and opened.interruption():
        # It has come off the shelf with its rulings, and what followed them is in the turn after it.
        closing.close(opened)
    elif opened and (game.solo or game.kind.word_phase):
        # Nobody may be left to wait for: bots play on alone, and what was sent may have come back ready.
        closing.close_if_ready(game, opened)


def update_seats(game: Game, standings: list[Standing]) -> dict[int, Seat]:
    # Only a seat that is new gets `npc`: the others keep their own.
    seats = [Seat(game=game, number=s.seat, npc=True, title=s.title, out=s.out, won=s.won) for s in standings]
    Seat.objects.bulk_create(
        seats,
        update_conflicts=True,
        unique_fields=["game", "number"],
        update_fields=["title", "out", "won", "shelved"],
    )
    return {seat.number: seat for seat in seats}
