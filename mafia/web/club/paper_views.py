"""Entering a result from paper, and importing past games."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from gm.contract.matching import find, key_fold
from gm.contract.rules import Json
from gm.games.permissions import reader
from gm.web.forms.fields import posted
from gm.web.forms.merging import Merge
from gm.web.forms.tables import TablesForm
from gm.web.throttling import heavy_form
from gm.wording.findings import by_sheet
from gm.wording.signs import listed
from mafia.models import PaperGame
from mafia.web.club import importing, past_games
from mafia.web.club.club import Club, locked_club
from mafia.web.club.pages import sport_only
from mafia.web.club.paper import check_room, stored, usual_points
from mafia.web.club.paper_form import PaperForm
from mafia.web.club.players import new_to
from mafia.web.club.ranking import ranking
from mafia.web.club.roster import Roster

_RATING = "sport-mafia-site:rating"
#: A preview lists so many games, and so many faults of a sheet.
_LISTED = 50


@sport_only
def paper(request: HttpRequest, number: int | None = None) -> HttpResponse:
    club = Club(reader(request))
    if number and "delete" in request.POST:
        for gone in PaperGame.objects.filter(gm=club.gm, pk=number):
            gone.delete()
            messages.success(
                request, _("The game “%(title)s” is deleted.") % {"title": gone.title or gone.day}
            )
        return redirect(_RATING)
    game = None if number is None else get_object_or_404(PaperGame, gm=club.gm, pk=number)
    merge, sent = Merge([PaperForm(None, club, game)] if game else []), posted(request)
    form = PaperForm(None if sent is None else merge.merged(sent), club, game)
    if not merge.report_clashes([form]) and form.is_valid():
        try:
            _save(form, game or PaperGame(gm=club.gm, points=usual_points(club.gm)))
        except ValidationError as refusal:
            form.add_error(None, refusal)
        else:
            messages.success(request, _("Saved."))
            if new := _newcomers(club, [each.name for each in form.seats]):
                messages.info(request, new)
            return redirect(_RATING)
    context = {"form": form, "paper": game, "seen": merge.seen, "players": sorted(club.players, key=key_fold)}
    return render(request, "club/mafia/paper.html", context)


def _save(form: PaperForm, game: PaperGame) -> None:
    for name in ("day", "title", "winner", "counted"):
        setattr(game, name, form.cleaned_data[name])
    game.seats = stored(form.seats)
    with locked_club(game.gm):
        # Read under the lock, or a form that is sent twice would move the extra points twice.
        before = PaperGame.objects.filter(pk=game.pk).values_list("seats", flat=True).first()
        if game.pk is None:
            same = PaperGame.objects.filter(gm=game.gm, day=game.day, title=game.title, winner=game.winner)
            # The form was sent twice.
            if game.seats in [each.seats for each in same]:
                return
            check_room(game.gm, 1)
        game.save()
        _move_extras(game, [each["name"] for each in before or ()])


def _move_extras(game: PaperGame, before: list[str]) -> None:
    """They follow their player. A new name in his seat is taken for his own, corrected."""
    now = [each["name"] for each in game.seats]
    for extra in game.extras.all():
        if found := find(before[extra.seat - 1], now):
            extra.seat = now.index(found) + 1
            extra.save()
        elif extra.seat > len(now) or find(now[extra.seat - 1], before):
            extra.delete()


def _newcomers(club: Club, names: list[str]) -> str:
    new = [f"{name} ({near}?)" if near else name for name, near in new_to(club, names).items()]
    return _("New to the club: %(names)s.") % {"names": listed(new)} if new else ""


@heavy_form
@sport_only
def import_games(request: HttpRequest) -> HttpResponse:
    form = TablesForm(request, past_games.known_headings)
    context: Json = {"form": form}
    if form.is_valid():
        if "confirm" in request.POST and _confirm(request, form):
            return redirect(_RATING)
        club = Club(reader(request))
        context |= _shown(club, importing.preview(club, form.sheets))
    return render(request, "club/mafia/import.html", context)


def _confirm(request: HttpRequest, form: TablesForm) -> bool:
    with locked_club(reader(request)) as club:
        read = importing.preview(club, form.sheets)
        if not read.new:
            return False
        if read.mark != request.POST["confirm"]:
            form.add_error(None, _("The tables or the club have changed. Look them over again."))
            return False
        try:
            importing.save(club, read)
        except ValidationError as refusal:
            form.add_error(None, refusal)
            return False
    messages.success(request, _("Games added: %(number)s.") % {"number": len(read.new)})
    return True


def _shown(club: Club, read: importing.Preview) -> Json:
    results = [result for each in read.new for result in each.results]
    old = [result for each in club.games for result in each.results]
    players = Roster([*results, *old], club.roster.rows.values()).by_player(results)
    return {
        "read": read,
        "faults": [(sheet, texts[:_LISTED]) for sheet, texts in by_sheet(read.findings.faults)],
        "notes": [(sheet, texts[:_LISTED]) for sheet, texts in by_sheet(read.findings.notes)],
        "games": read.new[:_LISTED],
        "ranks": ranking(players),
        "newcomers": _newcomers(club, list(players)),
    }
