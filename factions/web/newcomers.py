"""Founding a faction that joins a running game: by the GM, or by an applicant whom he has accepted."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from factions import KEY, joining
from factions.web.player.forms.founding import FoundingForm, quick_start
from factions.wording.refusals import word_problem
from gm.contract.limits import MAX_NAME, MAX_REASON
from gm.contract.matching import tidy
from gm.contract.rules import Json, Refused
from gm.games import newcomers
from gm.games.modes import BY_POST
from gm.games.newcomers import Player
from gm.games.permissions import reader, refereed_game
from gm.models import Application, Game, Seat
from gm.turns.locking import Conflict, locked
from gm.web.forms.fields import posted


class PlayerForm(forms.Form):
    player = forms.ChoiceField(
        label=_("Who plays it"),
        widget=forms.RadioSelect,
        initial="link",
        choices=[
            ("link", _("Somebody whom I invite: the link appears on my desk")),
            ("through_gm", _("Somebody who writes to me")),
            ("bot", _("A bot")),
        ],
    )
    nickname = forms.CharField(
        label=_("His nickname, if he writes to me"), max_length=MAX_NAME, required=False
    )
    reason = forms.CharField(label=_("Reason"), max_length=MAX_REASON, initial=_("A new player"))

    def clean(self) -> None:
        if self.cleaned_data.get("player") == "through_gm" and self.cleaned_data.get("nickname") == "":
            self.add_error("nickname", _("Type the player's nickname."))

    def chosen(self) -> Player:
        player, nickname = self.cleaned_data["player"], self.cleaned_data["nickname"]
        return Player(nickname=nickname if player == "through_gm" else "", bot=player == "bot")


def by_gm(request: HttpRequest, slug: str) -> HttpResponse:
    game = refereed_game(request, slug, [BY_POST])
    if request.method != "POST" and not newcomers.is_possible(game):
        return redirect("recruiting", slug)
    who = (
        PlayerForm(None, initial=request.POST.dict())
        if "quick" in request.POST
        else PlayerForm(posted(request))
    )

    def save(content: Json) -> Seat | None:
        if not who.is_valid():
            return None
        return joining.add_faction(game, content, who.chosen(), who.cleaned_data["reason"], reader(request))

    return _found(request, game, save, "recruiting", {"who": who})


def by_applicant(request: HttpRequest, slug: str) -> HttpResponse:
    user = reader(request)
    own = get_object_or_404(user.applications, game__slug=slug, game__kind_key=KEY)
    if own.status != Application.Status.SETTING_UP and request.method != "POST":
        return redirect("application", slug)
    return _found(
        request,
        own.game,
        lambda content: joining.found_own(own.game, user, content),
        "application",
        {"outside": True},
    )


def _found(
    request: HttpRequest,
    game: Game,
    save: Callable[[Json], Seat | None],
    onward: str,
    context: dict[str, Any],
) -> HttpResponse:
    settings = joining.settings_for(game)
    form = FoundingForm(posted(request), settings, {})
    if quick := quick_start(form) if "quick" in request.POST else None:
        form = FoundingForm(None, settings, quick.initial)
    elif form.is_valid() and _save(game, form, save):
        return redirect(onward, game.slug)
    shown = {"game": game, "form": form, "quick": quick, "can_save": True}
    return render(request, f"member/{KEY}/newcomer.html", shown | context)


def _save(game: Game, form: FoundingForm, save: Callable[[Json], Seat | None]) -> bool:
    try:
        with locked(game.pk):
            if seat := save(form.content()):
                seat.description = tidy(form.cleaned_data["description"])
                seat.save(update_fields=["description"])
            return seat is not None
    except Conflict as conflict:
        form.add_error(None, str(conflict))
    except Refused as refused:
        for problem in refused.problems:
            form.add_error(
                next((str(step) for step in problem.path if step in form.fields), None), word_problem(problem)
            )
    return False
