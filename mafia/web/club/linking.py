"""Linking a player to an account. The GM invites, its holder accepts, and either can undo it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from gm.accounts import link_tokens
from gm.games.permissions import reader
from gm.models import User
from mafia.models import ClubPlayer, PlayerInvitation
from mafia.web.club.club import locked_club
from mafia.web.club.pages import sport_only
from mafia.web.club.players import row_for


def invite(gm: User, player: str) -> None:
    """An invitation that can still be shown is kept."""
    with locked_club(gm) as club:
        row = row_for(club, player)
        made = PlayerInvitation.objects.filter(player=row).first()
        if not (made and made.link):
            PlayerInvitation.objects.update_or_create(PlayerInvitation.fresh(), player=row)


def unlink(gm: User, player: str) -> None:
    """It also withdraws his invitation."""
    with locked_club(gm) as club:
        rows = club.roster.rows_of(player)
        PlayerInvitation.objects.filter(player__in=rows).delete()
        ClubPlayer.objects.filter(pk__in=[row.pk for row in rows]).update(account=None)


def leave(gm: User, user: User) -> None:
    with locked_club(gm):
        ClubPlayer.objects.filter(gm=gm, account=user).update(account=None)


@sport_only
def accept(request: HttpRequest, token: str) -> HttpResponse:
    invitations = PlayerInvitation.objects.filter(
        token_hash=link_tokens.digest(token), expires_at__gt=timezone.now()
    )
    row, user = get_object_or_404(invitations).player, reader(request)
    linked = ClubPlayer.objects.filter(gm=row.gm, account=user)
    if "confirm" not in request.POST:
        return render(request, "club/mafia/link.html", {"player": row, "linked": linked.first()})
    with locked_club(row.gm):
        get_object_or_404(invitations).delete()
        linked.update(account=None)
        ClubPlayer.objects.filter(pk=row.pk).update(account=user)
    messages.success(request, _("Your account is linked."))
    return redirect("sport-mafia-site:members-rating", row.gm.username)
