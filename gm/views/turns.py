"""The GM's pages for one turn: closing, reviewing and publishing it."""

from collections.abc import Iterable, Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from gm.access import opened_game, refereed_game
from gm.models import Turn
from gm.services import closing, games, publishing
from gm.views.games import button, telling_refusals


def pager(route: str, args: Sequence[str | int], number: int, numbers: Iterable[int]) -> dict[str, str]:
    """Links to the turns on either side, where there are such."""
    known = set(numbers)
    sides = {"earlier": number - 1, "later": number + 1}
    return {side: reverse(route, args=[*args, other]) for side, other in sides.items() if other in known}


def turn_page(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    game = opened_game(request, slug)
    turn = get_object_or_404(game.turns, number=number)
    if turn.status == Turn.Status.OPEN:
        return redirect(game)
    context = {"game": game, "turn": turn, "seat": game.seats.filter(user=request.user.pk).first()}
    draft = turn.draft()
    if draft is None:
        response = render(request, "gm/resolving.html", context)
        if not turn.stuck:
            response["Refresh"] = "1"
        return response
    reports = [(each["title"], draft.reports[str(each["seat"])]) for each in draft.standings]
    titles = {str(each["seat"]): each["title"] for each in draft.standings}
    salts = [(titles[seat], salt) for seat, salt in sorted((turn.salts or {}).items())]
    closed = game.turns.exclude(status=Turn.Status.OPEN).values_list("number", flat=True)
    review = {"draft": draft, "reports": reports, "salts": salts, **pager("turn", [slug], number, closed)}
    return render(request, "gm/review.html", context | review)


@button
def close(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    closing.close_now(refereed_game(request, slug), number)
    return redirect("turn", slug, number)


@button
def retry(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    closing.retry(refereed_game(request, slug), number)
    return redirect("turn", slug, number)


@button
def withdraw_ending(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    games.withdraw_ending(refereed_game(request, slug), number)
    return redirect("turn", slug, number)


@button
def publish(request: HttpRequest, slug: str, number: int, draft: int) -> HttpResponse:
    game = refereed_game(request, slug)
    get_object_or_404(game.turns, number=number)
    with telling_refusals(request, game):
        publishing.publish(game, number, draft)
        messages.success(request, _("Published. The players have their reports."))
        return redirect(game)
    return redirect("turn", slug, number)
