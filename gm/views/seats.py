"""A seat's reports and receipts, which every game has."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from gm.access import played_seat
from gm.models import Turn
from gm.views.turns import pager


def report(request: HttpRequest, slug: str, seat: int, number: int) -> HttpResponse:
    own = played_seat(request, slug, seat)
    shown = get_object_or_404(own.reports.select_related("turn"), turn__number=number)
    numbers = own.reports.values_list("turn__number", flat=True)
    context = {
        "game": own.game,
        "seat": own,
        "report": shown,
        "numbers": sorted(numbers, reverse=True),
    } | pager("report", [slug, seat], number, numbers)
    return render(request, "player/report.html", context)


def receipt(request: HttpRequest, slug: str, seat: int, number: int) -> HttpResponse:
    own = played_seat(request, slug, seat)
    turn = get_object_or_404(Turn, game=own.game, number=number)
    revisions = list(turn.submissions.filter(seat=own).order_by("-revision"))
    context = {"game": own.game, "seat": own, "turn": turn, "revisions": revisions}
    return render(request, "player/receipt.html", context)
