"""The GM's round in a game that is played by message: paste what each player wrote, and copy what he gets."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from gm.contract.rules import Json
from gm.games import sent_sheets
from gm.games.permissions import reader, refereed_game, require, set_entering
from gm.games.seat_status import SeatStatus, places
from gm.models import Game, Turn
from gm.registry import kind_of
from gm.web import pasting
from gm.web.forms.games import ExtendForm
from gm.web.forms.round import PasteForm
from gm.web.forum.sheets import MARKUPS, sheet_parts
from gm.web.views.buttons import button

#: In the session: the markup that he chose last for a game.
_MARKUP = "markup {}"


def round_page(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug)
    if (markup := request.GET.get("markup")) in MARKUPS:
        request.session[_MARKUP.format(slug)] = markup
    return _page(request, game, {})


def _page(request: HttpRequest, game: Game, refused: dict[int, PasteForm]) -> HttpResponse:
    turn, markup = Turn.current(game), request.session.get(_MARKUP.format(game.slug), "text")
    played = [place for place in places(game, turn, for_gm=True) if place.seat.player]
    sent = sent_sheets.sent_sheets(game)
    # While a turn waits for its review, the last sheets are out of date and the next are not written.
    has_sheets = turn.status in (Turn.Status.OPEN, Turn.Status.PUBLISHED)

    def row(place: SeatStatus) -> Json:
        seat = place.seat
        return {
            "place": place,
            "form": refused.get(seat.number) or PasteForm(None, seat.number),
            "pasted": pasting.pasted_for(request, seat),
            "sent": sent.get(seat.number, "no"),
            "parts": sheet_parts(request, seat, markup) if has_sheets and seat.through_gm else [],
        }

    rows = [row(place) for place in sorted(played, key=lambda place: not place.seat.through_gm)]
    context = {
        "game": game,
        "turn": turn,
        "rows": rows,
        "missing": [place.seat.player for place in played if place.acts and not place.ready],
        "markups": MARKUPS,
        "markup": markup,
        "extension": ExtendForm(),
    }
    return render(request, "gm/round.html", context)


@button
def paste(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    game = refereed_game(request, slug)
    require(kind_of(game).tools.read_message is not None)
    held, form = get_object_or_404(game.seats, number=seat), PasteForm(request.POST, seat)
    if not form.is_valid():
        return _page(request, game, {seat: form})
    set_entering(request, held)
    return pasting.add(request, held, form.cleaned_data["text"])


@button
def mark_sheet(request: HttpRequest, slug: str, seat: int) -> HttpResponse:
    game = refereed_game(request, slug)
    held = get_object_or_404(game.seats, number=seat)
    if not sent_sheets.mark(held, request.POST.get("edition", ""), "sent" in request.POST, reader(request)):
        messages.error(request, _("The game has changed since you opened that page. Copy the sheet again."))
    return redirect(reverse("round", args=[slug], fragment=f"seat-{seat}"))
