"""The GM's protocol, and his rating."""

from datetime import date

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import get_format
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from gm.games.permissions import ANY_MODE, reader, refereed_game
from gm.games.replay import Replay
from gm.registry import KINDS
from gm.web.forms.fields import posted
from gm.web.views.buttons import showing_refusals
from mafia.rules.roles import SPORT
from mafia.web.results import best, spreadsheet
from mafia.web.results.finished import FinishedGame
from mafia.web.results.forms import BestPlayerForm, PeriodForm
from mafia.web.results.protocol import sheet
from mafia.web.results.ranking import Rank, ranking
from mafia.web.results.rating import rated_games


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


def rating(request: HttpRequest) -> HttpResponse:
    """The rating as a page or, with `csv` in the query, as a file."""
    dialect = request.GET.get("csv")
    if _kind(request) != SPORT or dialect not in (None, *spreadsheet.DIALECTS):
        raise Http404
    form = PeriodForm(request.GET)
    if not form.is_valid():
        return render(request, "results/mafia/rating.html", {"form": form, "kind": KINDS[SPORT]})
    games = rated_games(reader(request), **form.cleaned_data)
    ranks = ranking([result for each in games for result in each.results])
    if dialect:
        return _download(ranks, dialect, form.cleaned_data)
    usual, other = (
        ("semicolon", "comma") if get_format("DECIMAL_SEPARATOR") == "," else ("comma", "semicolon")
    )
    context = {
        "form": form,
        "kind": KINDS[SPORT],
        "columns": _columns(),
        "ranks": ranks,
        "games": games[::-1],
    }
    return render(request, "results/mafia/rating.html", context | {"usual": usual, "other": other})


def _columns() -> dict[str, str]:
    return {
        "place": pgettext("in a rating", "Place"),
        "player": _("Player"),
        "games": _("Games"),
        "wins": _("Wins"),
        "points": _("Points"),
        "average": _("Average"),
        "best_moves": _("Best moves"),
        "best_player": _("Best player"),
    }


def _download(ranks: list[Rank], dialect: str, period: dict[str, date | None]) -> HttpResponse:
    columns = _columns()
    rows = [list(columns.values()), *([getattr(rank, column) for column in columns] for rank in ranks)]
    name = "-".join(["rating", *(f"{end}-{day}" for end, day in period.items() if day)])
    content = spreadsheet.write(rows, spreadsheet.DIALECTS[dialect])
    response = HttpResponse(content, content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.csv") or ""
    return response
