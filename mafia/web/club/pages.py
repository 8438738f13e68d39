"""The rating and a player's record, as any reader gets them from his own `Club`."""

from collections.abc import Callable
from functools import wraps
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.formats import get_format
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from gm.contract.rules import Json
from gm.games.permissions import addressed_kind, require
from mafia.models import Season
from mafia.rules.roles import SPORT
from mafia.web.club import spreadsheet
from mafia.web.club.chart import running_total
from mafia.web.club.club import Club, Played, within
from mafia.web.club.forms import PeriodForm
from mafia.web.club.paper import ROLES
from mafia.web.club.ranking import Rank, summed

_GAMES_A_PAGE = 30


def sport_only(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Bazpors shares these routes, but has no points."""

    @wraps(view)
    def checked(request: HttpRequest, **parts: object) -> HttpResponse:
        require(addressed_kind(request) == SPORT)
        return view(request, **parts)

    return checked


def rating(request: HttpRequest, club: Club, context: Json) -> HttpResponse:
    """As a page or, with `csv` in the query, as a file."""
    dialect, form = request.GET.get("csv"), PeriodForm(request.GET)
    require(dialect in (None, *spreadsheet.DIALECTS))
    context = context | _periods(club, form)
    if form.is_valid():
        period, ranks = form.cleaned_data, club.ranks(**form.cleaned_data)
        if dialect:
            return _download(ranks, dialect, period)
        games = [each for each in club.games[::-1] if within(each, period["since"], period["until"])]
        comma = get_format("DECIMAL_SEPARATOR") == ","
        context |= {
            "columns": _columns(ranks),
            "ranks": ranks,
            "games": Paginator(games, _GAMES_A_PAGE).get_page(request.GET.get("page")),
            "counted": sum(each.counted for each in games),
            "usual": "semicolon" if comma else "comma",
            "other": "comma" if comma else "semicolon",
        }
    return render(request, "club/mafia/rating.html", context)


def record_of(request: HttpRequest, club: Club, player: str) -> Json:
    """A player's page, in the period that the query names."""
    form = PeriodForm(request.GET)
    if player not in club.players or not form.is_valid():
        raise Http404
    period = form.cleaned_data
    played = [each for each in club.players[player] if within(each.record, period["since"], period["until"])]
    counted = [each for each in played if each.record.counted]
    return _periods(club, form) | {
        "player": player,
        "played": played,
        "rank": next((rank for rank in club.ranks(**period) if rank.player == player), None),
        "roles": _by_role(counted),
        "chart": running_total([each.result.points for each in counted]) if counted else None,
        "games": Paginator(played[::-1], _GAMES_A_PAGE).get_page(request.GET.get("page")),
    }


def _by_role(played: list[Played]) -> dict[str, Rank]:
    results = {role: [each.result for each in played if each.result.role == role] for role in ROLES}
    return {role: summed(role, its) for role, its in results.items() if its}


def _periods(club: Club, form: PeriodForm) -> Json:
    """A season is a name for a period, so its link spells the period out."""
    chosen = _query(form.cleaned_data) if form.is_valid() else None
    seasons = Season.objects.filter(gm=club.gm).values("name", *form.fields)
    return {"form": form, "period": chosen, "seasons": [(each["name"], _query(each)) for each in seasons]}


def _query(period: Json) -> str:
    return urlencode({key: period[key] for key in PeriodForm.base_fields if period[key]})


def _columns(ranks: list[Rank]) -> dict[str, str]:
    columns = {
        "place": pgettext("in a rating", "Place"),
        "player": _("Player"),
        "games": _("Games"),
        "wins": _("Wins"),
        "points": _("Points"),
        "average": _("Average"),
        "best_moves": _("Best moves"),
        "best_player": _("Best player"),
    }
    return columns | ({"extra": _("Extra points")} if any(rank.extra for rank in ranks) else {})


def _download(ranks: list[Rank], dialect: str, period: Json) -> HttpResponse:
    columns = _columns(ranks)
    rows = [list(columns.values()), *([getattr(rank, column) for column in columns] for rank in ranks)]
    name = "-".join(["rating", *(f"{key}-{value}" for key, value in period.items() if value)])
    content = spreadsheet.write(rows, spreadsheet.DIALECTS[dialect])
    response = HttpResponse(content, content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.csv") or ""
    return response
