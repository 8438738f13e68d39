"""What each button of the moderator's screen does. They are all in one form, with what is ticked."""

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
from gm.web.views.buttons import telling_refusals
from mafia.web.live import marks, starting
from mafia.web.live.sitting import Place, Sitting, address_of
from mafia.web.live.ticks import Ticks
from mafia.wording import terms


def answer(request: HttpRequest, game: Game, ticks: Ticks) -> HttpResponse:
    seen = marks.seen(request)
    if "go" in request.POST:
        return _go(request, game, ticks)
    if "undo" in request.POST:
        return _undo(request, game, ticks, seen)
    if not seen.turn:
        return starting.deal(request, game)
    try:
        sitting, here = _as_seen(request, game, seen)
        return (_foul if "foul" in request.POST else _enter)(request, sitting, here, ticks, seen)
    except (Conflict, Refused) as refusal:
        _refuse(request, game, ticks, seen, refusal)
    return to_table(game, request.POST.get("at", ""))


def to_table(game: Game, at: str = "") -> HttpResponse:
    return HttpResponseRedirect(address_of(game) + (f"?{urlencode({'at': at})}" if at else ""))


def _go(request: HttpRequest, game: Game, ticks: Ticks) -> HttpResponse:
    """To another of the table's screens."""
    if ticks.take(request.POST) == "lost":
        messages.error(request, str(live.stale()))
        return to_table(game, request.POST.get("at", ""))
    address = request.POST["go"]
    return HttpResponseRedirect(address) if address.startswith(address_of(game)) else to_table(game)


def _undo(request: HttpRequest, game: Game, ticks: Ticks, seen: live.Mark) -> HttpResponse:
    """Ticks that are not entered yet are the last thing that he did, so they go first."""
    if ticks.are_new(request.POST):
        return to_table(game, request.POST["at"])
    with telling_refusals(request, game):
        live.step_back(game, seen, reader(request))
        game.refresh_from_db()
        if game.status == Game.Status.RUNNING:
            sitting = Sitting.now(game)
            return to_table(game, sitting.at(sitting.find(request.POST["undo"]) or sitting.place(-1)))
    return to_table(game)


def _as_seen(request: HttpRequest, game: Game, seen: live.Mark) -> tuple[Sitting, Place]:
    if turn := game.turns.filter(number=seen.turn).first():
        sitting = Sitting(game, turn)
        if here := sitting.find(request.POST.get("at", "")):
            return sitting, here
    raise live.stale()


def _enter(
    request: HttpRequest, sitting: Sitting, here: Place, ticks: Ticks, seen: live.Mark
) -> HttpResponse:
    """A key stays on its screen, to show what it entered. Next goes past nothing unfinished."""
    game, tap, stays = sitting.game, sitting.tap(here, request.POST), "pick" in request.POST
    ends = not stays and here.stop is sitting.stops[-1]
    if ends and not ticks.unfinished:
        live.go_on(game, seen, reader(request), tap)
        return to_table(game)
    live.enter(game, seen, tap, reader(request))
    ticks.review()
    for key, each in ticks.unfinished.items():
        if ends or (key == here.stop.key and not stays):
            return to_table(game, sitting.at(each.place))
    return to_table(game, sitting.at(here if stays or ends else sitting.place(here.index + 1)))


def _foul(request: HttpRequest, sitting: Sitting, here: Place, ticks: Ticks, seen: live.Mark) -> HttpResponse:
    foul = ruling(request.POST.get("offence", ""), request.POST.getlist("foul"))
    try:
        tap = sitting.tap(here, request.POST)
    except Refused:
        ticks.take(request.POST)
        tap = {}
    live.rule(sitting.game, seen, foul, _("At the table"), reader(request), tap)
    return to_table(sitting.game, sitting.at(here))


def _refuse(request: HttpRequest, game: Game, ticks: Ticks, seen: live.Mark, why: Conflict | Refused) -> None:
    """The ticks outlast it, unless their stop has moved on."""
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
    """The rules refuse what is not one."""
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
