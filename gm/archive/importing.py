"""Making a new game from a file, which anybody may have written."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Model

from gm.accounts import link_tokens
from gm.archive import reading, schema
from gm.archive.errors import TOO_LARGE, UNUSABLE, at, require
from gm.archive.references import among
from gm.contract import limits
from gm.contract.rules import Problem, Refused
from gm.games import hidden_games, log, seating
from gm.games.modes import BY_POST, LIVE, Mode
from gm.games.quotas import check_imports, check_may_run
from gm.models import Act, Draft, Game, Message, Report, Ruling, Seat, Submission, Turn, User
from gm.models.games import LESSON
from gm.registry import KINDS, Kind, kind_of
from gm.turns.transactions import ROWS_A_STEP, in_short_transactions
from gm.wording.log import word_act

logger = logging.getLogger(__name__)

_MOST = {"turns": limits.MAX_FILE_TURNS, "seats": limits.MAX_FILE_SEATS, "log": limits.MAX_FILE_ACTS}
#: Reading takes many times a file's size in memory, and Python would not read two at once any faster.
_ONE_AT_A_TIME = threading.Lock()


def check_file(raw: bytes, *, limited: bool = True) -> schema.Game:
    """The game in the file, or Refused. It takes no query, so a large file holds up nobody's orders.

    Unless it is `limited`, a game that is too large to be tried out is taken without that.
    """
    try:
        with _ONE_AT_A_TIME:
            return _checked(raw, limited)
    except Refused as refused:
        if refused.problems[0].code == UNUSABLE:
            logger.warning("An import failed in the site's own code.", exc_info=refused.__cause__)
        raise


def _checked(raw: bytes, limited: bool) -> schema.Game:
    file = reading.read(raw)
    for part, most in _MOST.items() if limited else ():
        require(len(getattr(file, part)) <= most, TOO_LARGE, part, most=most)
    kind = _check_for_the_host(file)
    try:
        kind.storage.check_import(file)
    except Refused as refused:
        if limited or refused.problems[0].code != TOO_LARGE:
            raise
    with at("settings"):
        kind.pages.settings_form(None, file.settings, begun=True)
    return file


def _check_for_the_host(file: schema.Game) -> Kind:
    require(file.kind in KINDS, "unknown_kind", kind=file.kind)
    kind = KINDS[file.kind]
    among(dict(settings.LANGUAGES), [file.language], "language")
    require(
        kind.tools.bot or not any(seat.bot or seat.npc for seat in file.seats),
        "mismatch",
        "seats",
        other="kind",
    )
    played_twice = (seat.nickname and (seat.bot or seat.npc) for seat in file.seats)
    require(not any(played_twice), "mismatch", "seats", other="nickname")
    require(kind.customs.live or not file.live, "mismatch", "live", other="kind")
    practice = kind.tools.practice
    among(["", *([LESSON, *practice.levels] if practice else ())], [file.level], "level")
    for turn in file.turns:
        with at("turns", turn.number):
            _check_turn(kind, turn)
    _check_log(file)
    return kind


def _check_log(file: schema.Game) -> None:
    game = Game(kind_key=file.kind)
    game.phase_names = {turn.number: turn.phase.name for turn in file.turns}
    for place, part in enumerate(file.log):
        with at("log", place):
            act = Act(game=game, **_signed(part))
            word_act(act)
            require(act.until is None or act.until.utcoffset() == timedelta(), "bad_number", "data", "until")
            require(isinstance(act.data.get("seat", 0), int), "bad_number", "data", "seat")


def _check_turn(kind: Kind, turn: schema.Turn) -> None:
    among(Submission.Source.values, (each.source for each in turn.submissions), "submissions")
    for place, ruling in enumerate(turn.rulings):
        with at("rulings", place):
            kind.wording.ruling(ruling.content)
    if turn.draft:
        ruled = [ruling.content for ruling in turn.rulings]
        require(turn.draft.inputs["rulings"] == ruled, "mismatch", "rulings", other="drafts")
    for place, draft in enumerate(turn.drafts):
        require(draft.rules_version <= kind.rules.version, "newer")
        with at("drafts", place, "void"):
            for problem in draft.void.values():
                kind.wording.problem(Problem(**problem))


def create(file: schema.Game, owner: User, form_key: str = "", *, limited: bool = True) -> Game:
    """A paused game with empty seats, from a checked file. The same form sent again gives the same game.

    It is written little by little while it is hidden, and then given to its owner, who is saved if he is
    new. Raises Conflict past his imports for the day, if he is `limited`.
    """
    if owner.pk and (made := _made_already(owner, form_key, limited)):
        return made
    mode = LIVE if file.live else BY_POST
    with written(file, mode, form_key) as game:
        return _hand_over(game, file, owner, limited)


@contextmanager
def written(file: schema.Game, mode: Mode, form_key: str) -> Iterator[Game]:
    """The file as a hidden game, which is deleted again unless the caller has revealed it."""
    hidden_games.clear_away()
    left_out = ("format", "version", "kind", "live", "commitment", "status", "created_at")
    game = Game.objects.create(
        **_fields(file, *left_out, "seats", "turns", "messages", "log"),
        status=hidden_games.IMPORTING,
        kind_key=file.kind,
        turns_published=len(file.published),
        mode_key=mode.key,
        paused=mode.remote,
        imported=not mode.sandbox,
        form_key=form_key,
    )
    try:
        in_short_transactions(_write(game, file))
        yield game
    finally:
        hidden_games.abandon(game)


def _made_already(owner: User, form_key: str, limited: bool) -> Game | None:
    if form_key and (made := owner.games_run.filter(form_key=form_key, imported=True).first()):
        return made
    if limited:
        check_may_run(owner)
        check_imports(owner)
    return None


@transaction.atomic
def _hand_over(game: Game, file: schema.Game, owner: User, limited: bool) -> Game:
    if not owner.pk:
        owner.save()
    User.objects.select_for_update().get(pk=owner.pk)
    # Asked again, since the same form may have been sent twice at once.
    if made := _made_already(owner, game.form_key, limited):
        return made
    game = reveal(game, file, owner)
    log.record(game, owner, "imported")
    return game


def reveal(game: Game, file: schema.Game, owner: User) -> Game:
    """Give a written game to its GM. Call it in a transaction."""
    game = Game.objects.select_for_update().get(pk=game.pk, status=hidden_games.IMPORTING)
    game.gm, game.status, game.created_at = owner, file.status, file.created_at
    game.save()
    for turn in file.turns[game.turns_published :][:1]:
        bots = {seat.number for seat in file.seats if seat.bot or seat.npc} & set(turn.phase.actors)
        # The file may have been made before its bots had moved.
        due = turn.status == "open" and not bots <= turn.latest_submissions.keys()
        game.turns.filter(number=turn.number).update(status=turn.status, bots_due=due)
    return game


def _write(game: Game, file: schema.Game) -> Iterator[None]:
    seats = {}
    for seat in file.seats:
        seats[seat.number] = _seat(game, seat)
        yield
    for turn in file.turns:
        yield from _turn(game, turn, seats)
    said = file.messages
    yield from _insert(Message(game=game, seat=seats.get(m.seat or 0), **_signed(m, "seat")) for m in said)
    yield from _insert(Act(game=game, **_signed(act)) for act in file.log)


def _insert(rows: Iterator[Model], at_once: int = ROWS_A_STEP) -> Iterator[None]:
    while some := list(islice(rows, at_once)):
        type(some[0])._default_manager.bulk_create(some)
        yield


def _fields(part: schema.Part, *without: str) -> dict[str, Any]:
    return part.model_dump(exclude=set(without))


def _signed(part: schema.Ruling | schema.Message | schema.Act, *without: str) -> dict[str, Any]:
    # An author is kept by name alone: an account of that name on this site may be a stranger's.
    return _fields(part, "author", *without) | {"author_name": part.author}


def _seat(game: Game, part: schema.Seat) -> Seat:
    seat = Seat.with_shelved.create(game=game, **_fields(part, "private"))
    if part.private is not None:
        kind_of(game).storage.restore_private(seat, part.private)
    if not (seat.npc or seat.shelved or game.mode.at_table):
        seating.invite(seat)
    return seat


def _turn(game: Game, part: schema.Turn, seats: dict[int, Seat]) -> Iterator[None]:
    left_out = ("status", "phase", "deadline", "time_left")
    turn = Turn.objects.create(
        **_fields(part, *left_out, "submissions", "rulings", "drafts", "reports"),
        game=game,
        # Shelved for now, so that the sweep finds no work in a game that is half written.
        status=part.status if part.status == "published" else Turn.Status.SHELVED,
        phase_data=_fields(part.phase),
        deadline=None if part.status == "open" else part.deadline,
        time_left=None if part.time_left is None else timedelta(seconds=part.time_left),
    )
    yield
    yield from _insert(
        Submission(
            **_fields(each, "seat", "salt"),
            turn=turn,
            seat=seats[each.seat],
            salt=link_tokens.new() if each.salt is None else each.salt,
        )
        for each in part.submissions
    )
    yield from _insert(Ruling(turn=turn, **_signed(each)) for each in part.rulings)
    yield from _insert((Draft(turn=turn, **_fields(each)) for each in part.drafts), at_once=1)
    yield from _insert(Report(turn=turn, seat=seats[r.seat], **_fields(r, "seat")) for r in part.reports)
    if part.status == "published":
        kind_of(game).storage.save(game, part.drafts[-1].snapshot)
        yield
