"""The GM's pages for a game as a whole."""

from typing import Any

from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from gm.accounts import link_tokens
from gm.games import applications, bot_seats, co_gms, lifecycle, seating
from gm.games import log as game_log
from gm.games.permissions import member, reader, refereed_game
from gm.games.seat_status import places, requests
from gm.models import Game, Turn
from gm.web.forms.games import ExtendForm, SeatForm
from gm.web.views.buttons import button, showing_refusals

ACTS_A_PAGE = 100


def game_page(request: HttpRequest, slug: str) -> HttpResponse:
    """One address for everybody in the game: the GM's desk, or a player's own."""
    game, seat = member(request, slug)
    if seat:
        return redirect(seat)
    if game.mode.at_table:
        return redirect(f"{game.kind_key}-gm:table", slug)
    return render(request, "gm/lobby.html" if game.in_lobby else "gm/desk.html", desk_context(game))


def desk_context(game: Game) -> dict[str, Any]:
    context = seats_context(game)
    return context | {
        "next_seat": seating.next_number(game),
        "empty_seats": any(not (place.seat.player or place.seat.bot) for place in context["places"]),
        "past": range(game.turns_published)[::-1],
        "extension": ExtendForm(),
        "applicants": applications.unanswered(game).count(),
        "co_gm_invitation": co_gms.open_invitation(game),
    }


def seats_context(game: Game) -> dict[str, Any]:
    """The context of a GM's page that shows the seats and their requests."""
    turn = Turn.current(game)
    return {
        "game": game,
        "turn": turn,
        "places": places(game, turn, for_gm=True),
        "requests": [] if game.over else requests(turn),
        "only_this_machine": link_tokens.links_stay_on_this_machine(),
    }


def rulebook(request: HttpRequest, slug: str) -> HttpResponse:
    game, seat = member(request, slug)
    return render(request, "member/rules.html", {"game": game, "seat": seat})


def log(request: HttpRequest, slug: str) -> HttpResponse:
    game, seat = member(request, slug)
    whole, acts = game_log.is_open_to(game, seat), game_log.readable(game, seat).order_by("-pk")
    page = Paginator(acts, ACTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "member/log.html", {"game": game, "seat": seat, "page": page, "whole": whole})


@button
def seats(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug)
    form = SeatForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    number, gm = form.cleaned_data["number"], reader(request)
    with showing_refusals(request, game):
        match request.POST.get("action"):
            case "add":
                seating.add_seat(game, number, gm)
            case "renew":
                seating.renew_invitation(game, number, gm)
            case "bot" | "no_bot" as action:
                bot_seats.set_bot(game, number, action == "bot", gm)
            case "drop":
                seating.drop_seat(game, number, form.cleaned_data["player"], gm)
            case _:
                raise BadRequest
    return redirect(game)


@button
def start(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug)
    with showing_refusals(request, game):
        lifecycle.start(game, reader(request), with_bots="bots" in request.POST)
        return redirect("turn", slug, 0)
    return redirect(game)
