"""A player's page for the GM, with its corrections."""

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from gm.contract.rules import Json
from gm.games.permissions import reader
from mafia.models import Extra, PlayerInvitation
from mafia.web.club import linking, pages, players
from mafia.web.club.club import Club
from mafia.web.club.forms import ExtraForm, MergeForm, RenameForm


@pages.sport_only
def for_gm(request: HttpRequest) -> HttpResponse:
    """Any of the player's names leads here, so Back works after a renaming or a merge."""
    club, do = Club(reader(request)), request.POST.get("do")
    player = club.roster.player(request.GET.get("player", ""))
    context = pages.record_of(request, club, player)
    offered: dict[str, forms.Form] = {
        "extra": ExtraForm(request.POST if do == "extra" else None, context["played"]),
        "rename": RenameForm(request.POST if do == "rename" else None, initial={"name": player}),
        "merge": MergeForm(request.POST if do == "merge" else None, club.players.keys() - {player}),
    }
    form = offered.get(do or "")
    if request.method == "POST" and (form is None or form.is_valid()):
        try:
            _change(request, club, player, form)
        except ValidationError as refusal:
            assert form
            form.add_error(None, refusal)
        else:
            messages.success(request, _("Saved."))
            return redirect(request.get_full_path())
    context |= {"own": True, "home": reverse("sport-mafia-site:rating"), "forms": offered}
    return render(request, "club/mafia/player.html", context | _corrections(club, player))


def _change(request: HttpRequest, club: Club, player: str, form: forms.Form | None) -> None:
    sent, given = request.POST, form.cleaned_data if form else {}
    if isinstance(form, ExtraForm):
        players.award(club.gm, form.games[given["game"]], given["points"], given["reason"])
    elif isinstance(form, RenameForm):
        players.rename(club.gm, player, given["name"])
    elif isinstance(form, MergeForm):
        players.merge(club.gm, player, given["into"])
    elif name := sent.get("unmerge"):
        players.unmerge(club.gm, name)
    elif "cancel" in sent:
        his = (award.pk for each in club.players[player] for award in each.result.awards)
        Extra.objects.filter(pk__in=[pk for pk in his if str(pk) == sent["cancel"]]).delete()
    elif sent.get("do") == "invite":
        linking.invite(club.gm, player)
    elif sent.get("do") == "unlink":
        linking.unlink(club.gm, player)


def _corrections(club: Club, player: str) -> Json:
    rows = club.roster.rows_of(player)
    invitation = PlayerInvitation.objects.filter(player__in=rows).order_by("expires_at").last()
    return {
        "merged": [row for row in rows if row.merged_into_id],
        "accounts": [row.account.username for row in rows if row.account],
        "invitation": invitation.link if invitation else None,
    }
