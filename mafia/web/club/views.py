"""The rating for its GM, for a linked player and for anybody with its link; and its settings."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from gm.accounts import link_tokens
from gm.contract.matching import tidy
from gm.contract.rules import Json
from gm.games.permissions import reader
from gm.models import User
from gm.web.throttling import heavy
from mafia.limits import MAX_SEASONS
from mafia.models import ClubPlayer, RatingShare, Season
from mafia.web.club import linking, pages
from mafia.web.club.club import Club, PublicClub, locked_club
from mafia.web.club.forms import SeasonForm
from mafia.web.club.pages import sport_only


@sport_only
def rating(request: HttpRequest) -> HttpResponse:
    gm = reader(request)
    context = {
        "own": True,
        "player_page": reverse("sport-mafia-site:player"),
        "memberships": ClubPlayer.objects.filter(account=gm).select_related("gm"),
    }
    return pages.rating(request, Club(gm), context)


@login_not_required
@heavy
@sport_only
def for_anybody(request: HttpRequest, token: str) -> HttpResponse:
    share = get_object_or_404(RatingShare, token_hash=link_tokens.digest(token))
    return _for_others(request, share.gm, {"public": True})


@sport_only
def for_member(request: HttpRequest, gm: str) -> HttpResponse:
    row = get_object_or_404(ClubPlayer, gm__username=tidy(gm), account=reader(request))
    if "leave" in request.POST:
        linking.leave(row.gm, reader(request))
        messages.success(request, _("The account is no longer linked."))
        return redirect("sport-mafia-site:rating")
    return _for_others(request, row.gm, {"member": row})


def _for_others(request: HttpRequest, gm: User, context: Json) -> HttpResponse:
    club, context = PublicClub(gm), context | {"home": request.path, "player_page": request.path}
    if player := request.GET.get("player"):
        return render(request, "club/mafia/player.html", context | pages.record_of(request, club, player))
    return pages.rating(request, club, context)


@sport_only
def settings(request: HttpRequest) -> HttpResponse:
    """The seasons and the public link."""
    gm, do = reader(request), request.POST.get("do")
    seasons = Season.objects.filter(gm=gm)
    edited = seasons.filter(name=tidy(request.GET.get("season", ""))).values().first()
    form = SeasonForm(request.POST if do == "season" else None, initial=dict(edited or {}))
    if do == "share":
        RatingShare.objects.get_or_create(link_tokens.repeatable(), gm=gm)
    elif do == "withdraw":
        RatingShare.objects.filter(gm=gm).delete()
        messages.success(request, _("The link no longer works."))
    elif "drop" in request.POST:
        seasons.filter(name=tidy(request.POST.get("drop", ""))).delete()
    elif not (form.is_valid() and _save_season(gm, form)):
        context = {"form": form, "seasons": seasons, "share": RatingShare.objects.filter(gm=gm).first()}
        return render(request, "club/mafia/settings.html", context)
    return redirect(request.path)


def _save_season(gm: User, form: SeasonForm) -> bool:
    """It takes the place of the one that the form was opened for, and of any of its own name."""
    with locked_club(gm):
        seasons, names = (
            Season.objects.filter(gm=gm),
            [form.cleaned_data["name"], form.initial.get("name", "")],
        )
        if seasons.exclude(name__in=names).count() >= MAX_SEASONS:
            form.add_error(None, _("A club keeps at most %(most)s seasons.") % {"most": MAX_SEASONS})
            return False
        seasons.filter(name__in=names).delete()
        Season.objects.create(gm=gm, **form.cleaned_data)
        return True
