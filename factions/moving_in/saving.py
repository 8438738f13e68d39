"""Making a previewed position the game's set-up: its seats, their foundings and one ruling."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from factions import store
from factions.moving_in.preview import Preview
from factions.moving_in.seats import Seated, assign
from gm.accounts import link_tokens
from gm.contract.rules import Json
from gm.games import bot_seats, lifecycle, seating
from gm.games.through_gm import seat_through_gm
from gm.models import Game, Ruling, Turn, User
from gm.turns import closing, rulings, undoing
from gm.turns.locking import Conflict, locked
from gm.turns.submitting import Sending, submit


def positions(game: Game) -> QuerySet[Ruling]:
    return Ruling.objects.filter(turn__game=game, turn__number=0, content__do="position")


def mark_of(game: Game, preview: Preview, seated: list[Seated]) -> str:
    """Changes whenever confirming would do something else than this preview showed."""
    sent = sorted(each.pk for each in game.turns.get(number=0).latest_submissions().values())
    seats = [(each.number, each.player, each.entrant.kind) for each in seated]
    earlier = list(positions(game).values_list("pk", flat=True))
    return link_tokens.digest(repr([preview.position, seats, sent, earlier]))


def move_in(game: Game, preview: Preview, mark: str, by: User) -> None:
    """Close the set-up with this position in place of any earlier one. Doing it again does nothing.

    `preview` must have no faults, and `mark` is that of the one that the GM saw.
    """
    assert preview.position and not preview.findings.faults
    content = preview.position.model_dump(mode="json")
    with locked(game.pk) as game:
        turn, seated = game.turns.get(number=0), assign(game, preview.entrants, preview.findings)
        settings = store.opening(game).settings
        foundings = {each.number: each.entrant.founding(settings).model_dump(mode="json") for each in seated}
        in_place = _in_place(turn, seated, foundings)
        if in_place and not game.in_lobby and [each.content for each in positions(game)] == [content]:
            return
        if game.turns_published:
            raise Conflict("started", _("The game has already started."))
        if preview.findings.faults or mark != mark_of(game, preview, seated):
            text = _("The tables or the set-up have changed since the preview. Look at it again.")
            raise Conflict("stale", text)
        if not in_place:
            _found(game, turn, seated, foundings, by)
        lifecycle.start(game, by)
        _rule(game.turns.get(number=0), content, by)


def _in_place(turn: Turn, seated: list[Seated], foundings: dict[int, Json]) -> bool:
    sent = {number: each.content for number, each in turn.latest_submissions().items()}
    return sent == foundings and all(each.kept for each in seated) and turn.game.seats.count() == len(seated)


def _found(game: Game, turn: Turn, seated: list[Seated], foundings: dict[int, Json], by: User) -> None:
    if turn.taken_back:
        text = _("The set-up has been published once, so its factions and their players must stay the same.")
        raise Conflict("published", text)
    undoing.reopen(game, 0, by)
    for seat in game.seats.exclude(number__in=[each.number for each in seated if each.kept]):
        seating.drop_seat(game, seat.number, seat.player, by)
    for each in seated:
        if not each.kept:
            _add_seat(game, each, by)
        seat = game.seats.get(number=each.number)
        saved = turn.submission_of(seat)
        if not saved or saved.content != foundings[seat.number]:
            submit(seat, by, Sending(0, saved.revision if saved else 0, foundings[seat.number], ready=True))


def _add_seat(game: Game, seated: Seated, by: User) -> None:
    seating.add_seat(game, seated.number, by)
    if seated.player:
        seat_through_gm(game.seats.get(number=seated.number), by, seated.player)
    else:
        bot_seats.set_bot(game, seated.number, True, by)


def _rule(turn: Turn, content: Json, by: User) -> None:
    """In the transaction that closes the turn, so that no draft is ever made without the position."""
    closing.close(turn)
    for earlier in positions(turn.game):
        rulings.withdraw(turn, earlier, by)
    rulings.make_at_once(turn, content, _("The starting position"), by)
