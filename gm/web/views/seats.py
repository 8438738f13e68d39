"""A seat's reports, receipts and turn sheet, which every game has."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from gm.games.forerunners import Forerunners
from gm.games.permissions import played_seat, require, seat_context, viewing
from gm.models import Turn
from gm.web.forum.sheets import MARKUPS, sheet_parts
from gm.web.views.paging import pager


def report(request: HttpRequest, slug: str, seat: int, number: int) -> HttpResponse:
    own = played_seat(request, slug, seat)
    shown = own.reports.select_related("turn").filter(turn__number=number).first()
    if shown is None:
        # The player may have followed a notice to a turn that has been taken back since.
        get_object_or_404(own.game.turns, number=number, taken_back=True)
        return redirect(own)
    numbers = own.reports.values_list("turn__number", flat=True)
    context = seat_context(request, own) | {"report": shown, "numbers": sorted(numbers, reverse=True)}
    context["latest"] = number == max(numbers)
    return render(request, "player/report.html", context | pager("report", [slug, seat], number, numbers))


def receipt(request: HttpRequest, slug: str, seat: int, number: int) -> HttpResponse:
    own = played_seat(request, slug, seat)
    turn = get_object_or_404(Turn, game=own.game, number=number)
    revisions = list(turn.submissions.filter(seat=own).order_by("-revision"))
    if not viewing(request, own):
        forerunners = Forerunners(own)
        for each in revisions:
            each.request, each.message = forerunners.request(each), forerunners.message(each)
    context = seat_context(request, own) | {"turn": turn, "revisions": revisions}
    return render(request, "player/receipt.html", context)


def turn_sheet(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    own, markup = played_seat(request, slug, seat), request.GET.get("markup", "text")
    require(markup in MARKUPS)
    context = {"markups": MARKUPS, "markup": markup, "parts": sheet_parts(request, own, markup)}
    return render(request, "player/turn_sheet.html", seat_context(request, own) | context)
