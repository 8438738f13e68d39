"""The GM's pages for a game as a whole."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from urllib.parse import urlsplit

from django.conf import settings as site
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from gm import tokens
from gm.access import own_seat, reader, refereed_game
from gm.contract import Refused
from gm.forms.fields import posted
from gm.forms.games import EndForm, GameForm, NewGameForm, SeatForm
from gm.models import Game, Turn
from gm.registry import KINDS
from gm.services import games, seating
from gm.services.locking import Conflict, locked
from gm.settings.environment import is_loopback
from gm.table import places, requests


def button(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A view for POST alone. A GET leads to the game: it comes from a GM who had to sign in on the way."""

    @wraps(view)
    def pressed(request: HttpRequest, slug: str, **numbers: int) -> HttpResponse:
        if request.method == "POST":
            return view(request, slug, **numbers)
        return redirect(refereed_game(request, slug))

    return pressed


@contextmanager
def telling_refusals(request: HttpRequest, game: Game) -> Iterator[None]:
    """Turn a service's refusal into a message on the next page."""
    try:
        yield
    except Conflict as conflict:
        messages.error(request, str(conflict))
    except Refused as refused:
        for problem in refused.problems:
            messages.error(request, game.kind.word_problem(problem))


def new_game(request: HttpRequest, kind: str) -> HttpResponse:
    if kind not in KINDS:
        raise Http404
    data = posted(request)
    initial = {"seats": 3, "turn_hours": 48, "language": get_language(), "form_key": tokens.new()}
    form = NewGameForm(data, instance=Game(gm=reader(request), kind_key=kind), initial=initial)
    rules = KINDS[kind].settings_form(data, {}, begun=False)
    if form.is_valid() and rules.is_valid():
        form.instance.settings = rules.settings()
        return redirect(games.create(form.instance, form.cleaned_data["seats"]))
    return render(request, "gm/new_game.html", {"form": form, "rules": rules, "kind": KINDS[kind]})


def game_page(request: HttpRequest, slug: str) -> HttpResponse:
    """One address for everybody in the game: the GM's desk, or a player's own."""
    game = reader(request).games_run.filter(slug=slug).first()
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
    game = reader(request).games_run.filter(slug=slug).first()
    seat = None if game else own_seat(request, slug)
    return render(request, "member/rules.html", {"game": seat.game if seat else game, "seat": seat})


def settings(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug)
    data = posted(request)
    # Locked, so that nobody's first submission slips in between the form's check and the change.
    with locked(game.pk) as edited:
        form = GameForm(data, instance=edited)
        rules = game.kind.settings_form(data, edited.settings, games.begun(game))
        if form.is_valid() and rules.is_valid():
            try:
                games.change(edited, rules.settings())
            except Conflict as conflict:
                form.add_error(None, str(conflict))
            else:
                messages.success(request, _("Settings saved."))
                return redirect(game)
    return render(request, "gm/settings.html", {"game": game, "form": form, "rules": rules})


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
        games.start(game)
        return redirect("turn", slug, 0)
    return redirect(game)


def end(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug)
    if game.status != Game.Status.RUNNING:
        return redirect(game)
    data = posted(request)
    form = EndForm(game, data, initial={"turn": game.turns_published})
    if form.is_valid():
        ruling = form.cleaned_data
        with telling_refusals(request, game):
            games.end(game, ruling["turn"], ruling["winners"], ruling["reason"])
            return redirect("turn", slug, ruling["turn"])
        # He has been told that his turn is gone, so what he typed now stands for the current one.
        again = request.POST.copy()
        again["turn"] = str(game.turns_published)
        form = EndForm(game, again)
    return render(request, "gm/end.html", {"game": game, "form": form})


@button
def finalise(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug)
    games.finalise(game)
    return redirect(game)
