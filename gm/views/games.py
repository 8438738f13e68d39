"""The GM's pages for a game as a whole."""

from urllib.parse import urlsplit

from django.conf import settings as site
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from gm.access import own_seat, reader, refereed_game
from gm.forms.games import SeatForm
from gm.models import Game, Turn
from gm.services import games, seating
from gm.settings.environment import is_loopback
from gm.table import places, requests
from gm.views.buttons import button, telling_refusals


def game_page(request: HttpRequest, slug: str) -> HttpResponse:
    """One address for everybody in the game: the GM's desk, or a player's own."""
    game = Game.objects.run_by(reader(request)).filter(slug=slug).first()
    if game is None:
        return redirect(own_seat(request, slug))
    turn = game.current_turn()
    table = places(game, turn, for_gm=True)
    context = {
        "game": game,
        "turn": turn,
        "places": table,
        "requests": [] if game.over else requests(turn),
        "only_this_machine": is_loopback(urlsplit(site.BASE_URL).hostname),
        "next_seat": 1 + max((place.seat.number for place in table), default=0),
        "past": range(game.turns_published)[::-1],
    }
    lobby = turn.number == 0 and turn.status == Turn.Status.OPEN
    return render(request, "gm/lobby.html" if lobby else "gm/desk.html", context)


def rulebook(request: HttpRequest, slug: str) -> HttpResponse:
    game = Game.objects.run_by(reader(request)).filter(slug=slug).first()
    seat = None if game else own_seat(request, slug)
    return render(request, "member/rules.html", {"game": seat.game if seat else game, "seat": seat})


@button
def seats(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug)
    form = SeatForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    number = form.cleaned_data["number"]
    with telling_refusals(request, game):
        match request.POST.get("action"):
            case "add":
                seating.add_seat(game, number)
            case "renew":
                seating.renew_invitation(game, number)
            case "drop":
                seating.drop_seat(game, number, form.cleaned_data["player"])
            case _:
                raise BadRequest
    return redirect(game)


@button
def start(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug)
    with telling_refusals(request, game):
        games.start(game, reader(request))
        return redirect("turn", slug, 0)
    return redirect(game)
