"""Publishing: the one step at which a turn's result reaches the world and the players."""

from django.db.models import Exists, JSONField, Value
from django.utils import timezone
from django.utils.translation import gettext as _

from gm.contract.rules import Standing
from gm.games import log, seating
from gm.models import Draft, Game, Report, Seat, Turn, User
from gm.models.games import new_edition
from gm.models.turns import NO_LEASE
from gm.notifications import notices
from gm.registry import kind_of
from gm.turns import bot_moves, closing, opening
from gm.turns.locking import Conflict, locked
from gm.turns.prose import leaks_in, report_for


def publish(game: Game, number: int, draft_number: int, by: User, despite_leaks: bool = False) -> None:
    """Publish the draft that the GM saw. Doing it again does nothing."""
    with locked(game.pk) as game:
        turn = game.turns.get(number=number)
        draft = turn.draft()
        if draft is None or draft.number != draft_number:
            raise Conflict("stale", _("The turn has changed since you opened it. Review it again."))
        if not despite_leaks and leaks_in(turn, draft):
            raise Conflict(
                "leaks", _("Your words are saved, but not yet published: they may give away a secret.")
            )
        if turn.status != Turn.Status.REVIEW:
            return
        log.record(game, by, "published", draft=draft.number)
        opened = apply(game, turn, draft)
    bot_moves.play(opened)


def publish_if_automatic(draft: Draft) -> bool:
    """Publish the draft if its turn publishes itself, and say whether it did."""
    with locked(draft.turn.game_id) as game:
        newer = Draft.objects.filter(turn=draft.turn_id, pk__gt=draft.pk)
        turn = game.turns.filter(~Exists(newer), pk=draft.turn_id, status=Turn.Status.REVIEW).first()
        if not (turn and turn.publishes_itself) or draft.void:
            return False
        opened = apply(game, turn, draft)
    bot_moves.play(opened)
    return True


def apply(game: Game, turn: Turn, draft: Draft) -> Turn | None:
    """Call it under the game's lock. Gives the turn that it opens, whose bots have yet to move."""
    kind_of(game).storage.save(game, draft.snapshot)
    seats = update_seats(game, [Standing(**standing) for standing in draft.standings])
    reports = {int(number): report_for(turn, draft, int(number)) for number in draft.reports}
    for number, report in reports.items():
        # As an expression, or Django would send all events as one array, which psycopg quotes slowly.
        report.seat, report.events = seats[number], Value(report.events, JSONField())
    Report.objects.bulk_create(reports.values())
    now = timezone.now()
    turn.status, turn.published_at = Turn.Status.PUBLISHED, now
    turn.end_lease()
    turn.save(update_fields=["status", "published_at", *NO_LEASE])
    game.turns_published = turn.number + 1
    # With no GM there is nothing to take back, and nobody to finalise it.
    over = Game.Status.ENDED if game.mode.has_gm else Game.Status.FINALISED
    game.status = Game.Status.RUNNING if draft.next_phase else over
    game.edition = new_edition()
    game.save(update_fields=["turns_published", "status", "edition"])
    opened = opening.open_next(game, draft, now, seats.values()) if draft.next_phase else None
    if game.mode.at_table:
        return opened
    if game.mode.remote:
        notices.turn_published(game, turn, seats.values())
    if opened and (opened.status == Turn.Status.SHELVED or (opened.closed_at and opened.interruption())):
        # A turn that was published or interrupted before the take-back is closed again at once.
        closing.close(opened)
    elif opened and not opened.bots_due and (kind_of(game).phased or not game.mode.has_gm):
        # Nobody may be left to wait for: what was sent may have come back ready.
        closing.close_if_ready(game, opened)
    return opened


def update_seats(game: Game, standings: list[Standing]) -> dict[int, Seat]:
    """Returns every seat by its number, for its id and its player's."""
    seats = {seat.number: seat for seat in game.seats.all()}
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
    if all(seat.number in seats for seat in changed):
        return seats
    # One that comes off the shelf may have a player, or wait for one.
    for seat in game.seats.filter(npc=False, user=None, invitation=None).exclude(number__in=seats):
        seating.invite(seat)
    return {seat.number: seat for seat in game.seats.all()}
