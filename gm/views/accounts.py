"""Getting in: the first GM, invitations, signing in, and a reader's language."""

from collections.abc import Callable, Mapping
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views import i18n
from django.views.decorators.http import require_POST

from gm.access import reader
from gm.forms.accounts import AccountForm, SignInForm, TimeZoneForm
from gm.forms.fields import posted
from gm.models import User
from gm.models.accounts import MAX_NAME, name_key
from gm.services import accounts, seating
from gm.services.locking import Conflict

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


class SignIn(auth_views.LoginView):
    template_name = "visitor/sign_in.html"
    form_class = SignInForm
    redirect_authenticated_user = True


# Or a second tap would ask him to sign in, only to bring him back here.
sign_out = login_not_required(auth_views.LogoutView.as_view())


class ChangePassword(SuccessMessageMixin[Any], auth_views.PasswordChangeView):
    template_name = "account/password.html"
    success_url = reverse_lazy("home")
    success_message = gettext_lazy("Your password is changed.")


def time_zone(request: HttpRequest) -> HttpResponse:
    form = TimeZoneForm(posted(request), instance=reader(request))
    if not form.is_valid():
        return render(request, "account/time_zone.html", {"form": form})
    form.instance.save(update_fields=["time_zone"])
    return redirect("home")


def attempted_name(request: HttpRequest, credentials: Mapping[str, Any] | None) -> str:
    """The name that sign-in attempts are counted under, whatever its spelling."""
    typed = (credentials or {}).get("username") or request.POST.get("username", "")
    return name_key(typed)[: 2 * MAX_NAME]


@login_not_required
@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if isinstance(request.user, User) and language in dict(settings.LANGUAGES):
        request.user.language = language
        request.user.save(update_fields=["language"])
    return i18n.set_language(request)


@login_not_required
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    link = accounts.find_set_up_link(token)
    if link is None or link.used_by:
        return _spent(request, link.used_by if link else None, "home")
    form = AccountForm(posted(request))
    if _sign_up(request, form, lambda user: accounts.create_first_gm(link, user)):
        return redirect("home")
    link.refresh_from_db()
    if link.used_by:
        return _spent(request, link.used_by, "home")
    return render(request, "visitor/set_up.html", {"form": form})


@login_not_required
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST takes the seat, since chats fetch a link to preview it."""
    seat = seating.invited_seat(token)
    form = AccountForm(request.POST if request.method == "POST" and request.user.is_anonymous else None)
    if seat and not seat.user and request.method == "POST":
        if isinstance(request.user, User):
            try:
                return redirect(seating.join(seat, request.user))
            except Conflict as conflict:
                messages.error(request, str(conflict))
        elif _sign_up(request, form, lambda user: seating.join(seat, user)):
            return redirect(seat)
    # Read again: the other half of a double tap may have taken the seat in the meantime.
    now = seating.invited_seat(token)
    if now is None or now.user:
        return _spent(request, now.user if now else None, now.get_absolute_url() if now else "")
    seated = isinstance(request.user, User) and now.game.seats.filter(user=request.user).exists()
    return render(request, "visitor/invitation.html", {"invited": now.game, "form": form, "seated": seated})


def _sign_up(request: HttpRequest, form: AccountForm, spend_link: Callable[[User], object]) -> bool:
    if not form.is_valid():
        return False
    user = form.account()
    user.language = _chosen_language(request)
    try:
        spend_link(user)
    except Conflict as conflict:
        form.add_error("username", str(conflict))
        return False
    auth.login(request, user, PASSWORD_BACKEND)
    return True


def _chosen_language(request: HttpRequest) -> str:
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return chosen if chosen in dict(settings.LANGUAGES) else ""


def _spent(request: HttpRequest, owner: User | None, destination: str) -> HttpResponse:
    """A used link leads its own user on, also when he sends its form a second time."""
    typed = {field: request.POST.get(field, "") for field in ("username", "password")}
    if owner and name_key(typed["username"]) == owner.key and auth.authenticate(request, **typed):
        auth.login(request, owner, PASSWORD_BACKEND)
    if owner and request.user == owner:
        return redirect(destination)
    title = _("This link no longer works")
    advice = _(
        "It has been used, replaced or has expired. If it was yours, sign in; if not, ask for a new one."
    )
    return render(request, "error.html", {"title": title, "advice": advice}, status=410)
