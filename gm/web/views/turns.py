"""Closing a turn, and ending and finalising a game."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from gm.games import lifecycle
from gm.games.permissions import ANY_MODE, reader, refereed_game
from gm.models import Game
from gm.turns import closing, rulings
from gm.web.forms.fields import posted
from gm.web.forms.turns import EndForm
from gm.web.views.buttons import button, showing_refusals
from gm.web.views.review import keeping_prose


@button
def close(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    game = refereed_game(request, slug)
    with showing_refusals(request, game):
        closing.close_now(game, number, reader(request))
    return redirect("turn", slug, number)


@button
def retry(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    closing.retry(refereed_game(request, slug), number, reader(request))
    return redirect("turn", slug, number)


@button
@keeping_prose
def withdraw_ending(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    rulings.withdraw_ending(refereed_game(request, slug), number, reader(request))
    return redirect("turn", slug, number)


def end(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug)
    if game.status != Game.Status.RUNNING:
        return redirect(game)
    data = posted(request)
    form = EndForm(game, data, initial={"turn": game.turns_published})
    if form.is_valid():
        ruling = form.cleaned_data
        with showing_refusals(request, game):
            rulings.end(game, ruling["turn"], ruling["winners"], ruling["reason"], reader(request))
            return redirect("turn", slug, ruling["turn"])
        # The GM has been told that his turn is gone, so what he typed is now for the current one.
        again = request.POST.copy()
        again["turn"] = str(game.turns_published)
        form = EndForm(game, again)
    return render(request, "gm/end.html", {"game": game, "form": form})


@partial(button, modes=ANY_MODE)
def finalise(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug, ANY_MODE)
    with showing_refusals(request, game):
        lifecycle.finalise(game, reader(request))
    return redirect(game)
