"""What each button of the moderator's screen does. All are in one form, with what is ticked."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from gm.contract.rules import Json, Problem, Refused, end_ruling
from gm.games import live
from gm.games.permissions import reader
from gm.models import Game
from gm.registry import kind_of
from gm.turns.locking import Conflict
from gm.web.views.buttons import showing_refusals
from mafia.web.live import fourth_foul, marks, starting
from mafia.web.live.ticks import Ticks
from mafia.web.live.turn import LiveTurn, Position, address_of
from mafia.wording import terms


def handle(request: HttpRequest, game: Game, ticks: Ticks) -> HttpResponse:
    seen = marks.from_form(request)
    if "go" in request.POST:
        return _go(request, game, ticks)
    if "undo" in request.POST:
        return _undo(request, game, ticks, seen)
    if not seen.turn:
        return starting.deal(request, game)
    try:
        live_turn, here = _as_seen(request, game, seen)
        return (_foul if "foul" in request.POST else _enter)(request, live_turn, here, ticks, seen)
    except (Conflict, Refused) as refusal:
        _refuse(request, game, ticks, seen, refusal)
    return redirect_to_table(game, request.POST.get("at", ""))


def redirect_to_table(game: Game, at: str = "") -> HttpResponse:
    return HttpResponseRedirect(address_of(game) + (f"?{urlencode({'at': at})}" if at else ""))


def _go(request: HttpRequest, game: Game, ticks: Ticks) -> HttpResponse:
    """Saves the ticks, and goes to another screen."""
    if ticks.take(request.POST) == "lost":
        messages.error(request, str(live.stale()))
        return redirect_to_table(game, request.POST.get("at", ""))
    address = request.POST["go"]
    return HttpResponseRedirect(address) if address.startswith(address_of(game)) else redirect_to_table(game)


def _undo(request: HttpRequest, game: Game, ticks: Ticks, seen: live.Mark) -> HttpResponse:
    """Ticks that are not entered yet are the moderator's last act, so they are undone first."""
    if ticks.are_new(request.POST):
        return redirect_to_table(game, request.POST["at"])
    with showing_refusals(request, game):
        live.step_back(game, seen, reader(request))
        game.refresh_from_db()
        if game.status == Game.Status.RUNNING:
            live_turn = LiveTurn.now(game)
            return redirect_to_table(
                game, live_turn.at(live_turn.find(request.POST["undo"]) or live_turn.position(-1))
            )
    return redirect_to_table(game)


def _as_seen(request: HttpRequest, game: Game, seen: live.Mark) -> tuple[LiveTurn, Position]:
    if turn := game.turns.filter(number=seen.turn).first():
        live_turn = LiveTurn(game, turn)
        if here := live_turn.find(request.POST.get("at", "")):
            return live_turn, here
    raise live.stale()


def _enter(
    request: HttpRequest, live_turn: LiveTurn, here: Position, ticks: Ticks, seen: live.Mark
) -> HttpResponse:
    """A keypad's button stays on its screen, to show its entry. "Next" stops at anything unfinished."""
    game, tap, stays = live_turn.game, live_turn.tap(here, request.POST), "pick" in request.POST
    ends = not stays and here.screen is live_turn.screens[-1]
    if ends and not ticks.unfinished:
        live.go_on(game, seen, reader(request), tap)
        return redirect_to_table(game)
    live.enter(game, seen, tap, reader(request))
    ticks.review()
    for key, each in ticks.unfinished.items():
        if ends or (key == here.screen.key and not stays):
            return redirect_to_table(game, live_turn.at(each.position))
    return redirect_to_table(
        game, live_turn.at(here if stays or ends else live_turn.position(here.index + 1))
    )


def _foul(
    request: HttpRequest, live_turn: LiveTurn, here: Position, ticks: Ticks, seen: live.Mark
) -> HttpResponse:
    foul = ruling(request.POST.get("offence", ""), request.POST.getlist("foul"))
    if fourth_foul.is_one(live_turn.game, seen, foul):
        ticks.take(request.POST)
        return fourth_foul.ask(live_turn.game, foul, live_turn.at(here))
    try:
        tap = live_turn.tap(here, request.POST)
    except Refused:
        ticks.take(request.POST)
        tap = {}
    live.rule(live_turn.game, seen, foul, _("At the table"), reader(request), tap)
    return redirect_to_table(live_turn.game, live_turn.at(here))


def _refuse(request: HttpRequest, game: Game, ticks: Ticks, seen: live.Mark, why: Conflict | Refused) -> None:
    """Says why a request was refused. Its ticks are kept, unless their screen is out of date."""
    out_of_date = live.mark(game) != seen
    kept = ticks.take(request.POST) == "kept"
    if out_of_date and kept:
        text = _("That page was out of date, so only its ticks were kept. This is where the game stands now.")
        messages.error(request, text)
    elif isinstance(why, Conflict):
        messages.error(request, str(why))
    elif out_of_date:
        messages.error(request, str(live.stale()))
    # Unfinished ticks have their own note, beside their pad.
    elif why.problems[0] not in [each.problem for each in ticks.unfinished.values()]:
        messages.error(request, kind_of(game).wording.problem(why.problems[0]))


def ruling(do: str, seats: Sequence[str]) -> Json:
    """The ruling that a button stands for. Raises Refused if it stands for none."""
    if do == "end":
        return end_ruling([])
    if len(seats) != 1:
        raise Refused(Problem("one_seat"))
    if not (seats[0].isdecimal() and len(seats[0]) < 3):
        raise Refused(Problem("no_such_seat"))
    if do in terms.OFFENCES:
        return {"do": "foul", "seat": int(seats[0]), "offence": do}
    if do not in ("pardon", "disqualify"):
        raise Refused(Problem("bad_ruling"))
    return {"do": do, "seat": int(seats[0])}
