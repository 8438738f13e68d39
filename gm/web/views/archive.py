"""Downloading a game or one's own part of it, and bringing a game in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from gm.archive import exporting, importing
from gm.contract.rules import Refused
from gm.games.permissions import ANY_MODE, finalised_game, own_seat, reader, refereed_game
from gm.models import Game
from gm.turns.locking import Conflict
from gm.web.forms.archive import ImportForm
from gm.web.forms.fields import posted
from gm.web.throttling import heavy, heavy_form
from gm.web.views.buttons import showing_refusals
from gm.web.views.errors import starts_games
from gm.wording.archive import word_fault


@heavy
def export_game(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug, ANY_MODE)
    with showing_refusals(request, game):
        return _download(game, "game", exporting.download(game, reader(request)))
    return redirect(game)


@heavy
def export_record(request: HttpRequest, slug: str) -> HttpResponse:
    game, _seat = finalised_game(request, slug)
    return _download(game, "record", exporting.record(game).text())


@heavy
def export_view(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    # Not for a GM, even one who is looking at this seat's pages: it holds the player's private notes.
    own = own_seat(request, slug, seat)
    return _download(own.game, f"seat-{seat}", exporting.view(own, reader(request)))


def _download(game: Game, what: str, text: str | bytes) -> HttpResponse:
    stage = "" if game.over else f"turn {game.turns_published}"
    name = slugify(f"{game.title} {what} {stage}", allow_unicode=True)
    response = HttpResponse(text, content_type="application/json; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.json") or ""
    return response


@heavy_form
@starts_games
def import_game(request: HttpRequest) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            game = importing.create(
                importing.check_file(form.cleaned_data["file"]), reader(request), form.key()
            )
        except Refused as refused:
            form.add_error("file", word_fault(refused.problems[0]))
        except Conflict as conflict:
            form.add_error(None, str(conflict))
        else:
            if not game.mode.at_table:
                messages.success(request, _("The game is imported. Send each player the link to his seat."))
            return redirect(game)
    return render(request, "account/import.html", {"form": form})
