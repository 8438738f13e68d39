"""The page on which a GM amends the rules of a game that has begun (13.3)."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from factions import KEY, amending, store
from factions.rules.amendments import amendable, amendments_in
from factions.rules.world import Settings
from factions.web.gm.own_rules import OwnRulesForm
from factions.wording.amendments import differences
from gm.contract.rules import Json
from gm.games import lifecycle
from gm.games.permissions import reader, refereed_game
from gm.models import Game
from gm.turns.locking import Conflict, locked
from gm.web.forms.fields import ProseField, posted
from gm.web.forms.merging import Merge
from gm.web.forms.rules import Uploads
from gm.web.throttling import heavy_form
from gm.web.views.buttons import showing_refusals
from gm.web.views.settings import download


class AmendmentForm(OwnRulesForm):
    words = ProseField(
        label=gettext_lazy("Your words to the players"),
        help_text=gettext_lazy("Everybody reads them beside the differences, which are listed for you."),
        required=False,
    )

    def __init__(self, data: Mapping[str, Any] | None, saved: Settings, files: Uploads | None = None) -> None:
        super().__init__(data, {}, True, files)
        self.add_own_rules(saved)

    def needs_squad_class(self) -> bool:
        """Every squad has had its free recruits by the time an amendment holds."""
        return False

    def settings(self) -> Json:
        return amendable(self.own)


@heavy_form
def amend(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug)
    if not (lifecycle.begun(game) or amendments_in(game.settings)):
        return redirect("settings", slug)
    data = posted(request)
    if data is not None and "withdraw" in data:
        return _withdraw(request, game)
    with locked(game.pk) as game:
        turn = amending.next_to_open(game)
        pending, saved = amending.pending(game, turn), store.settings_at(game, turn)
        form = AmendmentForm(None, saved)
        form.initial["words"] = pending.words if pending else ""
        if data is None and "download" in request.GET:
            return download(form)
        merge = Merge([form])
        if data is not None:
            form = AmendmentForm(merge.merged(data), saved, request.FILES)
            sound = form.is_valid() and "preview" not in data
            if "preview" in data:
                form.preview(reader(request))
            if not merge.report_clashes([form]) and sound and _save(request, game, form):
                return redirect(f"{KEY}-gm:amend", slug)
    changes = differences(store.settings_at(game, turn - 1), form.own)
    context = {"game": game, "rules": form, "seen": merge.seen, "first": turn, "pending": pending}
    return render(request, "gm/death-note/amend.html", context | {"changes": changes})


def _turn_seen(request: HttpRequest) -> int:
    try:
        return int(forms.IntegerField(min_value=1).clean(request.POST.get("first")))
    except forms.ValidationError:
        raise BadRequest from None


def _save(request: HttpRequest, game: Game, form: AmendmentForm) -> bool:
    try:
        amending.amend(
            game, _turn_seen(request), form.settings(), form.cleaned_data["words"], reader(request)
        )
    except Conflict as conflict:
        form.add_error(None, str(conflict))
        return False
    messages.success(request, " ".join([_("The amendment is announced."), *form.left_out()]))
    return True


def _withdraw(request: HttpRequest, game: Game) -> HttpResponse:
    with showing_refusals(request, game):
        amending.withdraw(game, _turn_seen(request), reader(request))
        messages.success(request, _("The amendment is withdrawn."))
    return redirect(f"{KEY}-gm:amend", game.slug)
