"""Whether a game that came in a file can be played and shown: each result must follow from its inputs."""

from typing import get_args

from dice import Dice
from gm.archive import schema
from gm.archive.errors import at, require
from gm.archive.references import among
from gm.archive.verify.comparing import differences
from gm.contract.limits import MAX_NAME, MAX_SEATS
from gm.contract.matching import tidy
from gm.contract.rules import SET_UP, Json
from mafia.rules.game import Mafia, phase_of
from mafia.rules.options import Input, One, Option, Options, Parts, Several, Shape, Text
from mafia.rules.roles import LINE_UPS, SPORT, Role
from mafia.rules.shapes import SHAPES
from mafia.rules.state import State
from mafia.rules.step import without_place
from mafia.wording.terms import word_phase


def check_game(rules: Mafia, game: schema.Game) -> None:
    with at("settings"):
        state = rules.opening(game.settings)
        # Files from before short tables lack their setting.
        settings = ({"short_table": "by_size"} if rules.variant == SPORT else {}) | game.settings
        require(rules.settings(state) == settings, "incomplete")
        require(state.in_turn or not game.live, "mismatch", "speeches", other="live")
    require(len(game.seats) <= MAX_SEATS, "too_much", "seats", most=MAX_SEATS)
    require(all(seat.private in (None, {}) for seat in game.seats), "unknown_field", "seats", "private")
    if game.live:
        # A live game is created with all its seats named.
        named, seats = (
            game.turns[0].latest_submissions,
            [seat.number for seat in game.seats if not seat.shelved],
        )
        whole = sorted(named) == sorted(seats) and len(seats) in LINE_UPS[rules.variant]
        require(whole, "mismatch", "seats", other="submissions")
    shapes = _shapes([seat.number for seat in game.seats])
    for turn in game.turns:
        with at("turns", turn.number):
            _check_phase(turn, state)
            for place, sent in enumerate(turn.submissions):
                with at("submissions", place):
                    _check_submission(turn, sent, shapes)
            if turn.status != "shelved" and (turn.number or turn.status != "open"):
                after = _replay(
                    rules, state, turn, Dice(game.secret, (turn.salts or {}).values(), turn.number)
                )
                state = after if turn.status == "published" else state
    require(not state.players or rules.settings(state) == settings, "mismatch", "settings", other="snapshot")


def _check_phase(turn: schema.Turn, state: State) -> None:
    with at("phase"):
        if turn.number:
            word_phase(turn.phase.name)
        if turn.status != "shelved":
            due = phase_of(state) if turn.number else SET_UP
            fits = due and (due.name, list(due.actors)) == (turn.phase.name, turn.phase.actors)
            require(fits, "mismatch", other="snapshot")


def _shapes(seats: list[int]) -> Options:
    """All that any phase could offer. An earlier revision need not be legal now, but a receipt shows it."""
    kinds = {"seat": One(seats), "role": One(get_args(Role)), "flag": One([True, False])}

    def widest(shape: Shape) -> Option:
        if isinstance(shape, Input):
            return Several(seats) if shape.kind == "seats" else kinds[shape.kind]
        return Parts({name: kinds[part.kind] for name, part in shape.items()})

    return {"speech": Text(), **{key: widest(shape) for key, shape in SHAPES.items()}}


def _check_submission(turn: schema.Turn, sent: schema.Submission, shapes: Options) -> None:
    if not turn.number:
        # Not by today's `accept_name`: a name that an earlier release took stays.
        name = tidy(sent.content["name"])
        require(0 < len(name) <= MAX_NAME, "wrong", "content", "name", detail=repr(name)[:80])
        require({"name": name} == sent.content == sent.public, "mismatch", other="public")
        return
    require(sent.public in ({}, sent.content), "mismatch", "public", other="content")
    require(type(sent.content.get("place", 0)) is int, "bad_number", "content", "place")
    among(shapes, without_place(sent.content), "content")
    for key, value in without_place(sent.content).items():
        require(shapes[key].allows(value), "wrong", "content", key, detail=repr(value)[:80])


def _replay(rules: Mafia, state: State, turn: schema.Turn, dice: Dice) -> State:
    sent: dict[int, Json] = {seat: each.content for seat, each in turn.latest_submissions.items()}
    with at("submissions"):
        outcome = rules.resolve(state, sent, [ruling.content for ruling in turn.rulings], dice)
    if turn.draft:
        recorded = turn.draft.model_dump()
        for part, derived in outcome.as_kept().items():
            same = not any(differences(recorded[part], derived))
            require(same, "mismatch", "drafts", turn.draft.number - 1, part, other="submissions")
    for place, report in enumerate(turn.reports):
        require(report.events == outcome.reports[report.seat], "mismatch", "reports", place, other="drafts")
    return State.model_validate(outcome.snapshot)
