"""The ways to a new account: a link for the first GM, a player or a co-GM, and open sign-up."""

from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from gm.accounts import registration
from gm.games import co_gms, seating
from gm.models import User
from gm.turns.locking import Conflict
from gm.web.forms.accounts import AccountForm
from gm.web.forms.fields import posted
from gm.web.throttling import heavy_form
from gm.web.views import public_page
from gm.web.views.accounts import PASSWORD_BACKEND
from gm.web.views.errors import dead_link


@login_not_required
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    link = registration.find_set_up_link(token)
    if link is None or link.used_by:
        return _spent(request, link.used_by if link else None, "home")
    form = AccountForm(posted(request))
    if _sign_up(request, form, lambda user: registration.create_first_gm(link, user)):
        return redirect("home")
    link.refresh_from_db()
    if link.used_by:
        return _spent(request, link.used_by, "home")
    return render(request, "visitor/set_up.html", {"form": form, "by_invitation": settings.SIGN_UP != "open"})


@login_not_required
@heavy_form
def sign_up(request: HttpRequest) -> HttpResponse:
    if not registration.sign_up_is_open():
        raise Http404
    form = AccountForm(posted(request))
    if request.user.is_authenticated or _sign_up(request, form, registration.save_new):
        return redirect("home")
    # The name may have been taken by this very form, sent twice.
    if owner := User.objects.named(request.POST.get("username", "")):
        sign_in_again(request, owner)
    if request.user.is_anonymous:
        return render(request, "visitor/sign_up.html", {"form": form})
    return redirect("home")


@login_not_required
@heavy_form
def to_play(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST takes the seat, since chats fetch a link to preview it."""
    seat = seating.invited_seat(token)
    form = AccountForm(request.POST if request.method == "POST" and request.user.is_anonymous else None)
    if seat and not seat.user and request.method == "POST":
        if isinstance(request.user, User):
            # The page below says why.
            with suppress(Conflict):
                return redirect(seating.join(seat, request.user, token))
        elif _sign_up(request, form, lambda user: seating.join(seat, user, token)):
            return redirect(seat)
    # Read again: the other half of a double tap may have taken the seat in the meantime.
    now = seating.invited_seat(token)
    if now is None or now.user:
        return _spent(request, now.user if now else None, now.get_absolute_url() if now else "")
    barred = ""
    if isinstance(request.user, User):
        barred = seating.why_barred(now, request.user)
        if now.game.seats.filter(user=request.user).exists():
            barred = _("You already have a seat in this game. This link is for somebody else.")
    context = {"title": now.title, "form": form, "barred": barred}
    return render(request, "visitor/invitation.html", public_page.introduction(now.game) | context)


@login_not_required
def rules(request: HttpRequest, token: str) -> HttpResponse:
    seat = seating.invited_seat(token)
    if seat is None or seat.user:
        return dead_link(request)
    return public_page.rulebook(request, seat.game, reverse("invitation", args=[token]))


@login_not_required
@heavy_form
def to_run(request: HttpRequest, token: str) -> HttpResponse:
    link = co_gms.invitation(token)
    form = AccountForm(request.POST if request.method == "POST" and request.user.is_anonymous else None)
    if link and not link.used_by and request.method == "POST":
        if isinstance(request.user, User):
            # The page below says why.
            with suppress(Conflict):
                co_gms.accept(link, request.user)
        else:
            _sign_up(request, form, lambda user: co_gms.accept(link, user))
    now = co_gms.invitation(token)
    if now is None or now.used_by:
        return _spent(request, now.used_by if now else None, now.game.get_absolute_url() if now else "")
    barred = co_gms.why_barred(now.game, request.user) if isinstance(request.user, User) else ""
    context = {"to_run": True, "form": form, "barred": barred}
    return render(request, "visitor/invitation.html", public_page.introduction(now.game) | context)


def _sign_up(request: HttpRequest, form: AccountForm, save: Callable[[User], object]) -> bool:
    if not form.is_valid():
        return False
    user = form.account()
    user.language = chosen_language(request)
    try:
        save(user)
    except Conflict as conflict:
        form.add_error("username", str(conflict))
        return False
    auth.login(request, user, PASSWORD_BACKEND)
    return True


def chosen_language(request: HttpRequest) -> str:
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return chosen if chosen in dict(settings.LANGUAGES) else ""


def _spent(request: HttpRequest, owner: User | None, destination: str) -> HttpResponse:
    """A used link leads its own user on, also when he sends its form a second time."""
    if owner:
        sign_in_again(request, owner)
    if owner and request.user == owner:
        return redirect(destination)
    return dead_link(request)


def sign_in_again(request: HttpRequest, owner: User) -> None:
    """If the form has his name and password. A wrong one counts towards a lockout, as at signing in."""
    typed = {field: request.POST.get(field, "") for field in ("username", "password")}
    if User.objects.named(typed["username"]) == owner and auth.authenticate(request, **typed):
        auth.login(request, owner, PASSWORD_BACKEND)
