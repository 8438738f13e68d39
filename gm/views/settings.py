"""Making a game, and changing its settings."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from gm import tokens
from gm.access import reader, refereed_game
from gm.forms.fields import posted
from gm.forms.games import GameForm, NewGameForm
from gm.models import Game
from gm.registry import KINDS
from gm.services import games
from gm.services.locking import Conflict, locked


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


def settings(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug)
    data = posted(request)
    # Locked, so that nobody's first submission slips in between the form's check and the change.
    with locked(game.pk) as edited:
        form = GameForm(data, instance=edited)
        rules = game.kind.settings_form(data, edited.settings, games.begun(game))
        if form.is_valid() and rules.is_valid():
            try:
                games.change(edited, rules.settings(), reader(request))
            except Conflict as conflict:
                form.add_error(None, str(conflict))
            else:
                messages.success(request, _("Settings saved."))
                return redirect(game)
    return render(request, "gm/settings.html", {"game": game, "form": form, "rules": rules})
