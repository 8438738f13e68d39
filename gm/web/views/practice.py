"""Solo practice: starting a game, waiting for the bots, leaving it to them, and deleting it."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from gm.accounts import link_tokens
from gm.games import practice
from gm.games.permissions import reader, seat_context, solo_seat
from gm.models import Seat, Turn
from gm.registry import KINDS
from gm.turns.locking import Conflict
from gm.web.forms.practice import PracticeForm
from gm.web.throttling import heavy_form


@heavy_form
def start(request: HttpRequest, kind: str) -> HttpResponse:
    offered = KINDS[kind].tools.practice if kind in KINDS else None
    if offered is None:
        raise Http404
    if request.method != "POST":
        context = {"kind": KINDS[kind], "practice": offered, "form_key": link_tokens.new()}
        return render(request, "account/practice.html", context)
    form = PracticeForm(request.POST, offered)
    if not form.is_valid():
        raise BadRequest
    side, salt, *rivals = (form.cleaned_data[name] for name in ("side", "salt", "level", "seats"))
    try:
        seat = practice.start(reader(request), KINDS[kind], side, get_language(), form.key(), salt, *rivals)
    except Conflict as conflict:
        messages.error(request, str(conflict))
        return redirect("home")
    return to_report(seat, 0) if side or seat.game.guided else redirect(seat)


def to_report(seat: Seat, number: int) -> HttpResponse:
    """Lead a solo player who has just closed that turn to its report."""
    practice.resolve_now(seat.game)
    if seat.reports.filter(turn__number=number).exists():
        return redirect("report", seat.game.slug, seat.number, number)
    return redirect("practice", seat.game.slug)


def waiting(request: HttpRequest, slug: str) -> HttpResponse:
    """The page on which a solo player waits. It leads on as soon as there is something to read."""
    seat = solo_seat(request, slug)
    if request.method == "POST":
        if "skip" in request.POST:
            practice.skip_to_the_end(seat)
        else:
            practice.retry(seat.game)
        return redirect("practice", slug)
    game, turn = seat.game, Turn.current(seat.game)
    if game.over:
        return redirect("replay", slug)
    # Until its bots have moved, it is not known whether an open turn will wait for him.
    if turn.status == Turn.Status.OPEN and not turn.bots_due:
        return redirect("report", slug, seat.number, turn.number - 1) if turn.number else redirect(seat)
    response = render(request, "player/practice.html", seat_context(request, seat) | {"turn": turn})
    if not turn.stuck:
        response["Refresh"] = "1"
    return response


def delete(request: HttpRequest, slug: str) -> HttpResponse:
    # No 404 for any slug, since the second half of a double tap finds no game.
    if request.method == "POST" and practice.delete(reader(request), slug):
        messages.success(request, _("The practice game is deleted."))
    return redirect("home")
