"""Renaming a game, and leaving it out of the rating."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gm.contract.limits import MAX_TITLE
from gm.games import lifecycle
from gm.games.permissions import ANY_MODE, reader, refereed_game
from gm.turns.locking import locked
from gm.web.forms.fields import posted
from mafia.models import LeftOut
from mafia.rules.roles import SPORT
from mafia.web.club.forms import LineField


class CorrectionForm(forms.Form):
    title = LineField(label=_("Name of the game"), max_length=MAX_TITLE)
    counted = forms.BooleanField(label=_("Count it in the rating"), required=False)


def correct(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug, ANY_MODE)
    left_out = LeftOut.objects.filter(game=game)
    form = CorrectionForm(posted(request), initial={"title": game.title, "counted": not left_out.exists()})
    if game.kind_key != SPORT or game.imported or game.mode.sandbox:
        del form.fields["counted"]
    if not form.is_valid():
        return render(request, "club/mafia/correct.html", {"game": game, "form": form})
    with locked(game.pk) as game:
        game.title = form.cleaned_data["title"]
        lifecycle.change(game, game.settings, reader(request))
        if form.cleaned_data.get("counted", True):
            left_out.delete()
        else:
            LeftOut.objects.get_or_create(game=game)
    messages.success(request, gettext("Saved."))
    return redirect(f"{game.kind_key}-gm:protocol", slug) if game.over else redirect(game)
