"""Whether the parts of a file fit one another."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable

import dice
from gm.archive import schema
from gm.archive.errors import at, require

#: The highest number of a seat or a revision. The schema leaves room for a game to count on from it.
_HIGHEST = 1_000_000


def check(game: schema.Game) -> None:
    require(game.commitment == dice.commitment(game.secret), "mismatch", "secret", other="commitment")
    once([seat.number for seat in game.seats], "seats")
    seats = {seat.number for seat in game.seats}
    _check_numbers(seats, "seats")
    _check_sequence(game)
    for turn in game.turns:
        with at("turns", turn.number):
            _check_turn(turn, seats)
    _check_present(game)
    _check_talk(game, seats)


def once(values: Iterable[Hashable], *place: str | int) -> None:
    for value, times in Counter(values).items():
        require(times == 1, "repeated", *place, value=value)


def among(known: Collection[Hashable], values: Iterable[Hashable], *place: str | int) -> None:
    for value in values:
        require(value in known, "dangling", *place, value=value)


def _check_numbers(numbers: Iterable[int], *place: str | int) -> None:
    require(max(numbers, default=0) <= _HIGHEST, "bad_number", *place)


def _check_sequence(game: schema.Game) -> None:
    """Published turns, then at most one in play, then shelved ones."""
    published = len(game.published)
    for place, turn in enumerate(game.turns):
        require(turn.number == place, "out_of_order", "turns", place, "number", expected=place)
        fits = (
            turn.status == "published"
            if place < published
            else place == published or turn.status == "shelved"
        )
        require(fits, "mismatch", "turns", place, "status", other="turns")
    in_play = any(turn.status not in ("published", "shelved") for turn in game.turns)
    require(published or in_play, "mismatch", "turns", 0, "status", other="status")
    statuses = ("ended", "finalised") if not in_play else ("running",) if published else ("set-up",)
    require(game.status in statuses, "mismatch", "status", other="turns")


def _check_turn(turn: schema.Turn, seats: set[int]) -> None:
    published = turn.status == "published"
    require(published == bool(turn.published_at), "mismatch", "published_at", other="status")
    require(published or not turn.reports, "mismatch", "reports", other="status")
    require(turn.drafts or turn.status not in ("review", "published"), "mismatch", "drafts", other="status")
    require(turn.salts is not None or turn.status in ("open", "shelved"), "mismatch", "salts", other="status")
    among(seats, [*turn.phase.actors, *turn.phase.waits_for], "phase")
    among(seats, (each.seat for each in turn.submissions), "submissions")
    once(((each.seat, each.revision) for each in turn.submissions), "submissions")
    # Any number of revisions can be made, but only one at a time.
    skipping = (each.revision for each in turn.submissions if each.revision > len(turn.submissions))
    _check_numbers(skipping, "submissions")
    among(seats, (each.seat for each in turn.reports), "reports")
    once((each.seat for each in turn.reports), "reports")
    for place, draft in enumerate(turn.drafts):
        with at("drafts", place):
            require(draft.number == place + 1, "out_of_order", "number", expected=place + 1)
            _check_draft(draft)
    if published and turn.draft:
        standing = {each.seat for each in turn.draft.standings}
        among(seats, standing, "drafts", len(turn.drafts) - 1, "standings")
        require({each.seat for each in turn.reports} == standing, "mismatch", "reports", other="standings")


def _check_draft(draft: schema.Draft) -> None:
    once((each.seat for each in draft.standings), "standings")
    standing = {each.seat for each in draft.standings}
    _check_numbers(standing, "standings")
    require(set(map(int, draft.reports)) == standing, "mismatch", "reports", other="standings")
    if draft.next_phase:
        among(standing, [*draft.next_phase.actors, *draft.next_phase.waits_for], "next_phase")
    require(isinstance(draft.inputs.get("revisions"), dict), "missing", "inputs", "revisions")
    require(isinstance(draft.inputs.get("rulings"), list), "missing", "inputs", "rulings")


def _check_present(game: schema.Game) -> None:
    """The game is as its last published turn left it."""
    if not (game.published and (draft := game.published[-1].draft)):
        return
    seated = {seat.number for seat in game.seats if not seat.shelved}
    require(seated == {each.seat for each in draft.standings}, "mismatch", "seats", other="standings")
    require((game.status == "running") == bool(draft.next_phase), "mismatch", "status", other="next_phase")


def _check_talk(game: schema.Game, seats: set[int]) -> None:
    lengths = Counter[str]()
    for place, message in enumerate(game.messages):
        with at("messages", place):
            lengths[message.thread] += 1
            expected = lengths[message.thread]
            require(message.number == expected, "out_of_order", "number", expected=expected)
            among(seats, [message.seat] if message.seat else [], "seat")
