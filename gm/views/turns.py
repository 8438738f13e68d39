"""The GM's pages for one turn: closing, reviewing and publishing it."""

from collections.abc import Iterable, Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from gm.access import opened_game, reader, refereed_game
from gm.forms.fields import posted
from gm.forms.turns import EndForm, TurnProseForm
from gm.models import Draft, Game, Turn
from gm.services import closing, games, publishing, rulings
from gm.services.locking import Conflict
from gm.table import requests
from gm.views.buttons import button, telling_refusals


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
    draft = turn.draft()
    if draft:
        return _review(request, turn, draft, TurnProseForm(None, turn.prose, draft.standings))
    response = render(request, "gm/resolving.html", {"game": game, "turn": turn})
    if not turn.stuck:
        response["Refresh"] = "1"
    return response


def _review(request: HttpRequest, turn: Turn, draft: Draft, form: TurnProseForm) -> HttpResponse:
    game = turn.game
    titles = {each["seat"]: each["title"] for each in draft.standings}
    closed = game.turns.exclude(status=Turn.Status.OPEN).values_list("number", flat=True)
    context = {
        "game": game,
        "turn": turn,
        "seat": game.seats.filter(user=reader(request)).first(),
        "draft": draft,
        "form": form,
        "reports": [(title, publishing.report_for(turn, draft, seat)) for seat, title in titles.items()],
        "requests": requests(turn),
        "salts": [(titles[int(seat)], salt) for seat, salt in sorted((turn.salts or {}).items())],
    }
    return render(request, "gm/review.html", context | pager("turn", [game.slug], turn.number, closed))


@button
def close(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    closing.close_now(refereed_game(request, slug), number, reader(request))
    return redirect("turn", slug, number)


@button
def retry(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    closing.retry(refereed_game(request, slug), number, reader(request))
    return redirect("turn", slug, number)


@button
def withdraw_ending(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    rulings.withdraw_ending(refereed_game(request, slug), number, reader(request))
    return redirect("turn", slug, number)


@button
def publish(request: HttpRequest, slug: str, number: int, draft: int) -> HttpResponse:
    """Saves the GM's prose first, so that none is lost; with `preview`, it only does that."""
    game = refereed_game(request, slug)
    turn = get_object_or_404(game.turns, number=number)
    if latest := turn.drafts.order_by("number").last():
        form = TurnProseForm(request.POST, turn.prose, latest.standings)
        try:
            if form.is_valid():
                publishing.write_prose(game, number, form.prose(), reader(request))
        except Conflict as conflict:
            form.add_error(None, str(conflict))
        if form.errors:
            return _review(request, turn, latest, form)
    if "preview" not in request.POST:
        with telling_refusals(request, game):
            publishing.publish(game, number, draft, reader(request))
            messages.success(request, _("Published. The players have their reports."))
            return redirect(game)
    else:
        messages.success(request, _("Saved."))
    return redirect("turn", slug, number)


def end(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug)
    if game.status != Game.Status.RUNNING:
        return redirect(game)
    data = posted(request)
    form = EndForm(game, data, initial={"turn": game.turns_published})
    if form.is_valid():
        ruling = form.cleaned_data
        with telling_refusals(request, game):
            rulings.end(game, ruling["turn"], ruling["winners"], ruling["reason"], reader(request))
            return redirect("turn", slug, ruling["turn"])
        # He has been told that his turn is gone, so what he typed now stands for the current one.
        again = request.POST.copy()
        again["turn"] = str(game.turns_published)
        form = EndForm(game, again)
    return render(request, "gm/end.html", {"game": game, "form": form})


@button
def finalise(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug)
    games.finalise(game, reader(request))
    return redirect(game)
