"""Deleting a game, after a confirmation."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from gm.games import deleting
from gm.games.permissions import ANY_MODE, reader, refereed_game
from gm.models import Game
from gm.turns.locking import Conflict


def delete(request: HttpRequest, slug: str) -> HttpResponse:
    # The second half of a double tap finds no game.
    if "confirm" in request.POST and not Game.objects.run_by(reader(request)).filter(slug=slug).exists():
        return redirect("home")
    game, refusal = refereed_game(request, slug, ANY_MODE), ""
    try:
        if "confirm" in request.POST:
            deleting.delete(game, reader(request))
            messages.success(request, _("The game “%(title)s” is deleted.") % {"title": game.title})
            return redirect("home")
        deleting.check(game, reader(request))
    except Conflict as conflict:
        refusal = str(conflict)
    return render(request, "gm/delete.html", {"game": game, "refusal": refusal})
