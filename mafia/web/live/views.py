"""The moderator's main page, and his pages of rulings and of roles."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from gm.contract.rules import Json, Refused
from gm.games import live
from gm.games.permissions import live_game, reader
from gm.models import Draft, Game, Turn
from gm.registry import kind_of
from gm.turns.locking import Conflict, locked
from mafia.rules import rulings
from mafia.rules.bazpors.roles import HOLDERS
from mafia.rules.roles import SPORT
from mafia.rules.state import State
from mafia.store import load
from mafia.web.live import buttons, fourth_foul, marks, page, starting
from mafia.web.live.nights import word_uses
from mafia.web.live.prompts import Keypad
from mafia.web.live.ticks import Ticks
from mafia.web.live.turn import LiveTurn, Position
from mafia.wording import terms
from mafia.wording.events import Narrator


def _at_the_table(view: Callable[[HttpRequest, Game, Ticks], HttpResponse]) -> Callable[..., HttpResponse]:
    """Runs a view under the game's lock, so that a page and its mark are of one moment."""

    @wraps(view)
    def held(request: HttpRequest, slug: str) -> HttpResponse:
        with locked(live_game(request, slug).pk) as game:
            ticks = Ticks(request, game)
            response = view(request, game, ticks)
        ticks.keep(response)
        # Or the browser's Back would show a screen as it was before its ticks were entered.
        response["Cache-Control"] = "private, no-store"
        return response

    return held


@_at_the_table
def table(request: HttpRequest, game: Game, ticks: Ticks) -> HttpResponse:
    if request.method == "POST":
        return buttons.handle(request, game, ticks)
    if not game.turns_published:
        return starting.deal(request, game)
    mark = live.mark(game)
    if game.over:
        return _ending(request, game, mark)
    live_turn, here = _now(request, game, ticks)
    return render(request, "live/mafia/table.html", page.context(live_turn, here, ticks) | {"mark": mark})


def _now(request: HttpRequest, game: Game, ticks: Ticks) -> tuple[LiveTurn, Position]:
    live_turn = LiveTurn.now(game)
    unfinished = next((each.position for each in ticks.unfinished.values()), None)
    return live_turn, live_turn.find(request.GET.get("at", "")) or unfinished or live_turn.furthest()


@_at_the_table
def rule(request: HttpRequest, game: Game, ticks: Ticks) -> HttpResponse:
    """Fouls, disqualifying and a draw."""
    seats = request.POST.getlist("seat")
    if request.method == "POST":
        try:
            seen, ruling = marks.from_form(request), buttons.ruling(request.POST.get("do", ""), seats)
            if "sure" not in request.POST and fourth_foul.is_one(game, seen, ruling):
                return fourth_foul.ask(game, ruling, request.GET.get("at", ""))
            live.rule(game, seen, ruling, _("At the table"), reader(request))
        except Refused as refused:
            messages.error(request, kind_of(game).wording.problem(refused.problems[0]))
        except Conflict as conflict:
            messages.error(request, str(conflict))
            return buttons.redirect_to_table(game)
        else:
            return buttons.redirect_to_table(game, request.GET.get("at", ""))
    if game.status != Game.Status.RUNNING:
        return buttons.redirect_to_table(game)
    mark, (live_turn, here) = live.mark(game), _now(request, game, ticks)
    if "fourth" in request.GET:
        return _fourth_foul(request, live_turn, here, mark)
    offered = [seat for seat, player in live_turn.state.players.items() if not player.disqualified]
    keypad = Keypad("seat", "one", offered, seats, _("Seat"))
    context = {"mark": mark, "keypad": keypad, "keys": page.keys(live_turn.state, keypad)}
    if game.kind_key == SPORT:
        context |= {"minor": page.word_offences(rulings.MINOR), "grave": page.word_offences(rulings.GRAVE)}
    return render(request, "live/mafia/rule.html", page.frame(live_turn, here) | context)


def _fourth_foul(request: HttpRequest, live_turn: LiveTurn, here: Position, mark: live.Mark) -> HttpResponse:
    """The question, unless the browser's Back has come to one that is answered."""
    with suppress(Refused):
        foul = buttons.ruling(request.GET.get("offence", ""), request.GET.getlist("fourth"))
        if fourth_foul.is_one(live_turn.game, mark, foul):
            return fourth_foul.question(request, live_turn, here, foul)
    return buttons.redirect_to_table(live_turn.game, live_turn.at(here))


@_at_the_table
def roles(request: HttpRequest, game: Game, ticks: Ticks) -> HttpResponse:
    """Every role, the uses left and the log, kept off the main page for fear of onlookers."""
    if game.status != Game.Status.RUNNING:
        return buttons.redirect_to_table(game)
    live_turn, here = _now(request, game, ticks)
    state, logs = (
        live_turn.state,
        Draft.objects.published(game).filter(turn__number__gt=0).values_list("log", flat=True),
    )
    abilities = [each for each, role in HOLDERS.items() if state.lives(role)]
    times: dict[str, list[Json]] = {}
    for event in (event for log in logs for event in log if event["code"] != "decided"):
        times.setdefault(terms.word_time(event["day"], event["night"]), []).append(event)
    context = {
        "seats": _seats(state),
        "uses": [word_uses(ability, state.uses_left(ability)) for ability in abilities],
        "story": [(time, Narrator.of(state).lines(events)) for time, events in reversed(times.items())],
    }
    return render(request, "live/mafia/roles.html", page.frame(live_turn, here) | context)


def _seats(state: State) -> list[Json]:
    narrator = Narrator.of(state)
    return [
        {
            "who": narrator.who(seat),
            "face": narrator.face(seat, out=bool(player.exit)),
            "role": narrator.role(player.role),
            "player": player,
            "exit": terms.CAUSES[player.exit.cause] if player.exit else "",
        }
        for seat, player in sorted(state.players.items())
    ]


def _ending(request: HttpRequest, game: Game, mark: live.Mark) -> HttpResponse:
    state, log = load(game), Turn.current(game).drafts.latest("number").log
    context = {
        "game": game,
        "mark": mark,
        "winner": terms.WINNERS[str(state.winner)],
        "news": Narrator.of(state).lines(e for e in log if e["to"] == "all" and e["code"] != "over"),
        "seats": _seats(state),
    }
    return render(request, "live/mafia/ending.html", context)
