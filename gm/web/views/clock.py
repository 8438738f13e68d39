"""The GM's buttons for a game's clock."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from gm.games.permissions import reader, refereed_game
from gm.turns import clock
from gm.web.forms.games import ExtendForm
from gm.web.views.buttons import button, showing_refusals


@button
def extend(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    game, form = refereed_game(request, slug), ExtendForm(request.POST)
    if form.is_valid():
        with showing_refusals(request, game):
            clock.extend(game, number, **form.cleaned_data, by=reader(request))
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
    return redirect(game)


@button
def pause(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug)
    clock.pause(game, reader(request))
    return redirect(game)


@button
def resume(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug)
    clock.resume(game, reader(request))
    return redirect(game)
