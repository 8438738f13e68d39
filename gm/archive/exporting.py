"""A game as a file: the whole of it, its record for every player, or what one seat knows."""

import json
from io import BytesIO
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.utils import timezone

from gm.archive import schema
from gm.games.forerunners import Forerunners
from gm.games.quotas import check_real
from gm.games.talk import PUBLIC, Talk
from gm.models import Game, Message, Report, Seat, Submission, Turn, User
from gm.registry import kind_of
from gm.turns.locking import locked
from gm.turns.transactions import at_one_moment

Part = TypeVar("Part", bound=schema.Part)


def whole(game: Game, private: bool = False) -> schema.Game:
    """`private` adds what players wrote for themselves, which is not for the GM's eyes."""
    with at_one_moment(game.pk) as game:
        return _file(game, private, list(map(_turn, game.turns.all())))


def up_to(game: Game, number: int) -> schema.Game:
    """The game without the turns after that one, and without what players wrote for themselves."""
    with at_one_moment(game.pk) as game:
        return _file(game, False, list(map(_turn, game.turns.filter(number__lte=number))))


def whole_file(game: Game, private: bool = False) -> bytes:
    """The text of `whole`, made with one turn in memory at a time. Forty take 100 MB as objects."""
    with at_one_moment(game.pk) as game:
        turns = game.turns.all()
        written = BytesIO()
        written.writelines(map(str.encode, _file(game, private, [_turn(turns[0])]).pieces(map(_turn, turns))))
        return written.getvalue()


def download(game: Game, to: User | None) -> bytes:
    """The whole game for a GM; or with None, and with the players' notes, for whoever runs the site.

    With its secret he can foresee a turn that has no player's salt, so the log tells the players.
    """
    check_real(game)
    file = whole_file(game, private=to is None)
    with locked(game.pk) as game:
        if game.status != Game.Status.FINALISED:
            # An export is logged once a turn, with no notice: a script may make one every night.
            act = {"code": "exported", "author": to, "author_name": "", "turn": game.turns_published}
            if not game.acts.filter(**act).exists():
                game.acts.create(**act, public=True)
    return file


def _file(game: Game, private: bool, turns: list[schema.Turn]) -> schema.Game:
    seats = Seat.with_shelved.filter(game=game).order_by("number")
    acts = list(game.acts.select_related("author"))
    # A game that has only been copied since is the same game, and gives the same file.
    while acts and acts[-1].code in ("imported", "exported") and acts[-1].turn == game.turns_published:
        acts.pop()
    return _part(
        schema.Game,
        game,
        format=schema.GAME,
        version=schema.VERSION,
        kind=game.kind_key,
        live=game.mode.at_table,
        seats=[
            _part(schema.Seat, s, private=kind_of(game).storage.private(s) if private else None)
            for s in seats
        ],
        turns=turns,
        messages=_messages(Message.objects.filter(game=game)),
        log=[_part(schema.Act, act, author=act.signature) for act in acts],
    )


def record(game: Game) -> schema.Game:
    """What a finalised game opens to its players: all but the words that were meant for some of them."""
    file = whole(game)
    public = [message for message in file.messages if message.thread == PUBLIC]
    return file.model_copy(update={"messages": public, "turns": list(map(_opened, file.turns))})


def _opened(turn: schema.Turn) -> schema.Turn:
    """The turn without requests, messages, answers and notes, and without news that was never published."""
    news = {key: text for key, text in turn.prose.items() if key == "all" and turn.published_at}
    sent = [each.model_copy(update={"request": "", "message": ""}) for each in turn.submissions]
    reports = [each.model_copy(update={"note": "", "answer": ""}) for each in turn.reports]
    return turn.model_copy(update={"prose": news, "submissions": sent, "reports": reports})


def view(seat: Seat, player: User) -> str:
    """From the seat's own view and rows, as its pages are."""
    with at_one_moment(seat.game_id) as game:
        talk, forerunners = Talk(game, player, seat), Forerunners(seat)
        sent = seat.submissions.select_related("turn", "seat").order_by("turn__number", "revision")
        reports = seat.reports.select_related("turn", "seat").order_by("turn__number")
        data = {
            "format": schema.VIEW,
            "version": schema.VIEW_VERSION,
            "kind": game.kind_key,
            "title": game.title,
            "commitment": game.commitment,
            "seat": seat.number,
            "view": kind_of(game).rules.view(kind_of(game).storage.load(game), seat.number),
            "submissions": [
                {"turn": each.turn.number}
                | _plain(_submission(each))
                | {"request": forerunners.request(each), "message": forerunners.message(each)}
                for each in sent
            ],
            "reports": [
                {"turn": each.turn.number} | _plain(_report(each)) | {"answer": forerunners.answer(each)}
                for each in reports
            ],
            "messages": [_plain(each, "author") for each in _messages(talk.readable())],
            "private": kind_of(game).storage.private(seat),
        }
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"


def _part(shape: type[Part], row: Model, /, **given: Any) -> Part:
    """The shape's fields, each as given or else from the row."""
    return shape(**{name: getattr(row, name) for name in shape.model_fields if name not in given}, **given)


def _plain(part: schema.Part, *without: str) -> dict[str, Any]:
    return part.model_dump(mode="json", exclude=set(without))


def _turn(turn: Turn) -> schema.Turn:
    deadline, left = turn.deadline, turn.time_left
    if turn.deadline and turn.status == Turn.Status.OPEN:
        deadline, left = None, turn.deadline - timezone.now()
    sent = turn.submissions.select_related("seat").order_by("seat__number", "revision")
    return _part(
        schema.Turn,
        turn,
        phase=turn.phase_data,
        deadline=deadline,
        time_left=None if left is None else min(max(0, round(left.total_seconds())), schema.LONGEST_LEFT),
        submissions=[_submission(each) for each in sent],
        rulings=[_part(schema.Ruling, r, author=r.signature) for r in turn.rulings.select_related("author")],
        drafts=[_part(schema.Draft, draft) for draft in turn.drafts.order_by("number")],
        reports=[_report(each) for each in turn.reports.select_related("seat").order_by("seat__number")],
    )


def _submission(sent: Submission) -> schema.Submission:
    # With the secret, a salt would tell the dice. A reopened turn's dice are fixed already, by `Turn.salts`.
    withheld = sent.salt and sent.turn.status in (Turn.Status.OPEN, Turn.Status.SHELVED)
    frozen = sent.salt == (sent.turn.salts or {}).get(str(sent.seat.number))
    salt = None if withheld and not frozen else sent.salt
    return _part(schema.Submission, sent, seat=sent.seat.number, salt=salt)


def _report(report: Report) -> schema.Report:
    return _part(schema.Report, report, seat=report.seat.number)


def _messages(said: QuerySet[Message]) -> list[schema.Message]:
    said = said.select_related("seat", "author")
    return [
        _part(schema.Message, each, seat=each.seat.number if each.seat else None, author=each.signature)
        # Sorted here, since the databases differ on the order of texts.
        for each in sorted(said, key=lambda each: (each.thread, each.number))
    ]
