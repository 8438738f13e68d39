"""Reopening a turn and taking one back. Each first says what will happen."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from gm.games.permissions import reader, refereed_game
from gm.turns import undoing
from gm.web.views.buttons import showing_refusals


def reopen(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    game = refereed_game(request, slug)
    turn = get_object_or_404(game.turns, number=number)
    if request.method == "POST":
        with showing_refusals(request, game):
            undoing.reopen(game, number, reader(request))
    elif undoing.can_reopen(turn):
        return render(request, "gm/reopen.html", {"game": game, "turn": turn})
    return redirect(game)


def take_back(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    game = refereed_game(request, slug)
    turn = get_object_or_404(game.turns, number=number)
    if request.method == "POST":
        with showing_refusals(request, game):
            undoing.take_back(game, number, request.POST.get("published_at", ""), reader(request))
    elif undoing.can_take_back(game, turn):
        return render(request, "gm/take_back.html", {"game": game, "turn": turn})
    return redirect("turn", slug, number)
