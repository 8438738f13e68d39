"""Making a new game from a file, which anybody may have written."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction

from gm import tokens
from gm.archive import reading, schema
from gm.archive.faults import at, require
from gm.archive.references import among
from gm.contract import Problem
from gm.models import Act, Draft, Game, Message, Report, Ruling, Seat, Submission, Turn, User
from gm.registry import KINDS, Kind
from gm.services import log, seating
from gm.services.limiting import check_imports
from gm.wording import word_act


def vet(raw: bytes) -> schema.Game:
    """The game in the file, or Refused. It takes no query, so a large file holds up nobody's orders."""
    file = reading.read(raw)
    require(file.kind in KINDS, "unknown_kind", kind=file.kind)
    kind = KINDS[file.kind]
    among(dict(settings.LANGUAGES), [file.language], "language")
    require(
        kind.bot or not any(seat.bot or seat.npc for seat in file.seats), "mismatch", "seats", other="kind"
    )
    require(kind.customs.live or not file.live, "mismatch", "live", other="kind")
    for turn in file.turns:
        with at("turns", turn.number):
            _vet_turn(kind, turn)
    kind.vet(file)
    with at("settings"):
        kind.settings_form(None, file.settings, begun=True)
    return file


def _vet_turn(kind: Kind, turn: schema.Turn) -> None:
    among(Submission.Source.values, (each.source for each in turn.submissions), "submissions")
    for place, ruling in enumerate(turn.rulings):
        with at("rulings", place):
            kind.word_ruling(ruling.content)
    if turn.draft:
        ruled = [ruling.content for ruling in turn.rulings]
        require(turn.draft.inputs["rulings"] == ruled, "mismatch", "rulings", other="drafts")
    for place, draft in enumerate(turn.drafts):
        require(draft.rules_version <= kind.rules.version, "newer")
        with at("drafts", place, "void"):
            for problem in draft.void.values():
                kind.word_problem(Problem(**problem))


@transaction.atomic
def create(file: schema.Game, owner: User, form_key: str = "", *, limited: bool = True) -> Game:
    """A paused game with empty seats, from what `vet` gave. The same form sent again gives the same game.

    Raises Refused; and Conflict past the owner's imports for the day, if he is `limited`.
    """
    User.objects.select_for_update().get(pk=owner.pk)
    if form_key and (made := owner.games_run.filter(form_key=form_key, imported=True).first()):
        return made
    if limited:
        check_imports(owner)
    game = Game.objects.create(
        **_fields(file, "format", "version", "kind", "commitment", "seats", "turns", "messages", "log"),
        kind_key=file.kind,
        gm=owner,
        turns_published=len(file.published),
        paused=not file.live,
        imported=True,
        form_key=form_key,
    )
    seats = {seat.number: _seat(game, seat) for seat in file.seats}
    for turn in file.turns:
        _turn(game, turn, seats)
    Message.objects.bulk_create(
        Message(game=game, seat=seats.get(each.seat or 0), **_signed(each, "seat")) for each in file.messages
    )
    for place, act in enumerate(Act.objects.bulk_create(Act(game=game, **_signed(a)) for a in file.log)):
        with at("log", place):
            word_act(act)
            require(act.until is None or act.until.utcoffset() == timedelta(), "bad_number", "data", "until")
            require(isinstance(act.data.get("seat", 0), int), "bad_number", "data", "seat")
    game.kind.restore(game, [turn.drafts[-1].snapshot for turn in file.published])
    log.record(game, owner, "imported")
    return game


def _fields(part: schema.Part, *without: str) -> dict[str, Any]:
    return part.model_dump(exclude=set(without))


def _signed(part: schema.Ruling | schema.Message | schema.Act, *without: str) -> dict[str, Any]:
    # By name alone: an account of that name on this site may be a stranger's.
    return _fields(part, "author", *without) | {"author_name": part.author}


def _seat(game: Game, part: schema.Seat) -> Seat:
    seat = Seat.with_shelved.create(game=game, **_fields(part, "private"))
    if part.private is not None:
        game.kind.restore_private(seat, part.private)
    if not (seat.npc or seat.shelved or game.live):
        seating.invite(seat)
    return seat


def _turn(game: Game, part: schema.Turn, seats: dict[int, Seat]) -> None:
    turn = Turn.objects.create(
        **_fields(part, "phase", "deadline", "time_left", "submissions", "rulings", "drafts", "reports"),
        game=game,
        phase_data=_fields(part.phase),
        deadline=None if part.status == "open" else part.deadline,
        time_left=None if part.time_left is None else timedelta(seconds=part.time_left),
    )
    Submission.objects.bulk_create(
        Submission(
            **_fields(each, "seat", "salt"),
            turn=turn,
            seat=seats[each.seat],
            salt=tokens.new() if each.salt is None else each.salt,
        )
        for each in part.submissions
    )
    Ruling.objects.bulk_create(Ruling(turn=turn, **_signed(each)) for each in part.rulings)
    Draft.objects.bulk_create(Draft(turn=turn, **_fields(each)) for each in part.drafts)
    Report.objects.bulk_create(
        Report(turn=turn, seat=seats[each.seat], **_fields(each, "seat")) for each in part.reports
    )
