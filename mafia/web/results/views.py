"""The GM's protocol."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from gm.games.permissions import ANY_MODE, reader, refereed_game
from gm.games.replay import Replay
from gm.web.forms.fields import posted
from gm.web.views.buttons import showing_refusals
from mafia.web.results import best
from mafia.web.results.finished import FinishedGame
from mafia.web.results.forms import BestPlayerForm
from mafia.web.results.protocol import sheet


def _kind(request: HttpRequest) -> str:
    """The kind of game in the page's address."""
    return request.path_info.split("/")[1]


def protocol(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug, ANY_MODE)
    if game.kind_key != _kind(request):
        raise Http404
    if not game.over:
        messages.info(request, _("The game is not over, so it has no protocol yet."))
        return redirect(game)
    finished = FinishedGame(Replay(game))
    form = BestPlayerForm(posted(request), finished.state, finished.best_player) if finished.sport else None
    if form and form.is_valid():
        with showing_refusals(request, game):
            best.name(game, form.cleaned_data["seat"] or None, reader(request))
            messages.success(request, _("Saved."))
        return redirect(request.path)
    return render(request, "results/mafia/protocol.html", {"game": game, "form": form} | sheet(finished))
