"""The links that tie a chat in Telegram to an account, to a seat or to a game's news."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from gm.games.modes import BY_POST
from gm.games.permissions import reader, refereed_game
from gm.models import Game
from gm.telegram import ties
from gm.web.views.buttons import button, showing_refusals


def account(request: HttpRequest) -> HttpResponse:
    user = reader(request)
    if request.method == "POST" and ties.has_bot():
        ties.invite_account(user)
    return redirect(reverse("notices", fragment="telegram"))


@button
def seat(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    game = refereed_game(request, slug, [BY_POST])
    held = get_object_or_404(game.seats, number=seat)
    with showing_refusals(request, game):
        if "disconnect" in request.POST:
            ties.disconnect_seat(held)
        elif ties.has_bot():
            ties.invite_seat(held)
    return _back(request, game, f"telegram-{seat}")


@button
def group(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug, [BY_POST])
    if "disconnect" in request.POST:
        ties.disconnect_group(game)
    elif ties.has_bot():
        ties.invite_group(game)
    return _back(request, game, "telegram")


def _back(request: HttpRequest, game: Game, fragment: str) -> HttpResponse:
    page = "round" if "round" in request.POST else "game"
    return redirect(reverse(page, args=[game.slug], fragment=fragment))
