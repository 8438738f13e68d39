"""Making and deleting a sandbox."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from gm.games import sandboxes
from gm.games.modes import BY_POST
from gm.games.permissions import reader, refereed_game
from gm.web.forms.games import SandboxForm
from gm.web.throttling import heavy_form
from gm.web.views.buttons import button, showing_refusals


@heavy_form
@button
def create(request: HttpRequest, slug: str) -> HttpResponse:
    game, form = refereed_game(request, slug, [BY_POST]), SandboxForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    number, key = form.cleaned_data["turn"], form.cleaned_data["form_key"]
    with showing_refusals(request, game):
        return redirect(sandboxes.create(game, number, reader(request), key))
    return redirect(game)


def delete(request: HttpRequest, slug: str) -> HttpResponse:
    # No 404 for any slug, since the second half of a double tap finds no game.
    if request.method == "POST" and sandboxes.delete(reader(request), slug):
        messages.success(request, _("The sandbox is deleted."))
    return redirect("home")
