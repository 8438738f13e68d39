"""The moderator's screen, and the two that he turns to from it."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from gm.access import live_game, reader
from gm.contract import Json, Problem, Refused, end_ruling
from gm.models import Draft, Game
from gm.services import live
from gm.services.locking import Conflict, locked
from gm.views.buttons import button, telling_refusals
from mafia.live import marks, screen, starting
from mafia.live.asks import Row, applied
from mafia.live.nights import word_uses
from mafia.live.sitting import Place, Sitting
from mafia.rules import rulings
from mafia.rules.roles import SPORT
from mafia.rules.table import USES, Table
from mafia.store import load
from mafia.wording import terms
from mafia.wording.events import Narrator


def _at_the_table(view: Callable[[HttpRequest, Game], HttpResponse]) -> Callable[..., HttpResponse]:
    """Under the game's lock, so that a page and its mark are of one moment."""

    @wraps(view)
    def held(request: HttpRequest, slug: str) -> HttpResponse:
        with locked(live_game(request, slug).pk) as game:
            return view(request, game)

    return held


@_at_the_table
def table(request: HttpRequest, game: Game) -> HttpResponse:
    if request.method == "POST":
        return _tap(request, game) if marks.seen(request).turn else starting.deal(request, game)
    if not game.turns_published:
        return starting.deal(request, game)
    mark = live.mark(game)
    if game.over:
        return _ending(request, game, mark)
    sitting, here = _now(request, game)
    return render(request, "live/mafia/table.html", screen.context(sitting, here) | {"mark": mark})


def _now(request: HttpRequest, game: Game) -> tuple[Sitting, Place]:
    sitting = Sitting(game, game.turns.get(number=game.turns_published))
    return sitting, sitting.find(request.GET.get("at", "")) or sitting.furthest()


def _to_table(game: Game) -> HttpResponse:
    return redirect(f"{game.kind_key}-gm:table", game.slug)


def _tap(request: HttpRequest, game: Game) -> HttpResponse:
    seen = marks.seen(request)
    turn = game.turns.filter(number=seen.turn).first()
    sitting = Sitting(game, turn) if turn else None
    here = sitting.find(request.GET.get("at", "")) if sitting else None
    with telling_refusals(request, game):
        if not (sitting and here):
            raise live.stale()
        try:
            return _enter(request, sitting, here, seen)
        except Refused as refused:
            if live.mark(game) != seen:
                raise live.stale() from None
            messages.error(request, _word(game, refused.problems[0]))
        context = screen.context(sitting, here, request.POST) | {"mark": seen}
        return render(request, "live/mafia/table.html", context)
    return _to_table(game)


def _word(game: Game, problem: Problem) -> str:
    half = problem.code == "not_a_choice" and problem.path in (("guess",), ("trade",))
    return _("Pick one in each row.") if half else game.kind.word_problem(problem)


def _enter(request: HttpRequest, sitting: Sitting, here: Place, seen: live.Mark) -> HttpResponse:
    """A key stays on its screen, to show what it entered. The main button moves on."""
    tap = applied(here.ask.changes(request.POST, sitting.sent), sitting.sent) if here.ask else {}
    stays = "pick" in request.POST
    if not stays and here.stop is sitting.stops[-1]:
        live.go_on(sitting.game, seen, reader(request), tap)
        return _to_table(sitting.game)
    live.enter(sitting.game, seen, tap, reader(request))
    return redirect(sitting.address(here if stays else sitting.place(here.index + 1)))


@button
@_at_the_table
def step_back(request: HttpRequest, game: Game) -> HttpResponse:
    with telling_refusals(request, game):
        live.step_back(game, marks.seen(request), reader(request))
        game.refresh_from_db()
        if game.turns_published and not game.over:
            sitting = Sitting(game, game.current_turn())
            return redirect(sitting.address(sitting.find(request.POST.get("to", "")) or sitting.place(-1)))
    return _to_table(game)


@_at_the_table
def rule(request: HttpRequest, game: Game) -> HttpResponse:
    """Fouls, disqualifying and a draw."""
    if request.method == "POST":
        try:
            live.rule(game, marks.seen(request), _ruling(request.POST), _("At the table"), reader(request))
        except Refused as refused:
            messages.error(request, game.kind.word_problem(refused.problems[0]))
        except Conflict as conflict:
            messages.error(request, str(conflict))
            return _to_table(game)
        else:
            response = _to_table(game)
            response["Location"] += f"?{request.GET.urlencode()}"
            return response
    if game.status != Game.Status.RUNNING:
        return _to_table(game)
    mark, (sitting, here) = live.mark(game), _now(request, game)
    seats = [seat for seat, player in sitting.table.players.items() if not player.disqualified]
    row = Row("seat", "radio", seats, [request.POST.get("seat")], _("Seat"))
    context = {"mark": mark, "row": row, "keys": screen.keys(sitting.table, row)}
    if game.kind_key == SPORT:
        context |= {"minor": screen.worded(rulings.MINOR), "grave": screen.worded(rulings.GRAVE)}
    return render(request, "live/mafia/rule.html", screen.frame(sitting, here) | context)


def _ruling(data: QueryDict) -> Json:
    """The rules refuse what is not one."""
    do, seat = data.get("do", ""), data.get("seat", "")
    if do == "end":
        return end_ruling([])
    if not (seat.isdecimal() and len(seat) < 3):
        raise Refused(Problem("no_such_seat"))
    if do in terms.OFFENCES:
        return {"do": "foul", "seat": int(seat), "offence": do}
    if do not in ("pardon", "disqualify"):
        raise Refused(Problem("bad_ruling"))
    return {"do": do, "seat": int(seat)}


@_at_the_table
def roles(request: HttpRequest, game: Game) -> HttpResponse:
    """The secrets, for when he asks."""
    if game.status != Game.Status.RUNNING:
        return _to_table(game)
    sitting, here = _now(request, game)
    table, logs = (
        sitting.table,
        Draft.objects.published(game).filter(turn__number__gt=0).values_list("log", flat=True),
    )
    abilities = (
        [] if table.variant == SPORT else [a for a in USES if a != "sniper" or table.seat_of("sniper")]
    )
    times: dict[str, list[Json]] = {}
    for event in (event for log in logs for event in log if event["code"] != "decided"):
        times.setdefault(terms.word_time(event["day"], event["night"]), []).append(event)
    context = {
        "seats": _seats(table),
        "uses": [word_uses(ability, table.uses_left(ability)) for ability in abilities],
        "story": [(time, Narrator.of(table).lines(events)) for time, events in reversed(times.items())],
    }
    return render(request, "live/mafia/roles.html", screen.frame(sitting, here) | context)


def _seats(table: Table) -> list[Json]:
    narrator = Narrator.of(table)
    return [
        {
            "who": narrator.who(seat),
            "role": narrator.role(player.role),
            "player": player,
            "exit": terms.CAUSES[player.exit.cause] if player.exit else "",
        }
        for seat, player in sorted(table.players.items())
    ]


def _ending(request: HttpRequest, game: Game, mark: live.Mark) -> HttpResponse:
    table, log = load(game), game.current_turn().drafts.latest("number").log
    context = {
        "game": game,
        "mark": mark,
        "winner": terms.WINNERS[str(table.winner)],
        "news": Narrator.of(table).lines(e for e in log if e["to"] == "all" and e["code"] != "over"),
        "seats": _seats(table),
    }
    return render(request, "live/mafia/ending.html", context)
