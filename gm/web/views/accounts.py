"""Signing in, and an account's password, time zone and language."""

from collections.abc import Mapping
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils import timezone
from django.utils.translation import gettext_lazy
from django.views import i18n
from django.views.decorators.http import require_POST

from gm.accounts.guests import is_guest
from gm.accounts.registration import sign_up_is_open
from gm.games.permissions import reader
from gm.models import User
from gm.models.accounts import MAX_NAME, name_key
from gm.settings.proxies import client_address
from gm.web.forms.accounts import SignInForm, TimeZoneForm
from gm.web.forms.fields import posted, typed_prose
from gm.web.views.errors import only_a_guest

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"
#: Wrong passwords for one name, and names with a wrong password, that lock an address out for a while.
GUESSES, NAMES_GUESSED = 5, 10
#: The first parts of the addresses that a guest may open.
_GUESTS_PAGES = ("", "notices", "telegram", "confirm", "password", "time-zone")


class SignIn(auth_views.LoginView):
    template_name = "visitor/sign_in.html"
    form_class = SignInForm
    redirect_authenticated_user = True

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(sign_up_is_open=sign_up_is_open(), **context)


class SignInRequired(LoginRequiredMiddleware):
    def process_view(self, request: HttpRequest, view_func: Any, *arguments: Any, **named: Any) -> Any:
        if is_guest(request.user) and not _open_to_guests(request, view_func):
            return only_a_guest(request)
        return super().process_view(request, view_func, *arguments, **named)

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        """A redirect would drop what he wrote in a form while his session ended."""
        response = super().handle_no_permission(request, view_func)
        if typed := typed_prose(request):
            context = {"form": SignInForm(request), "next": request.get_full_path(), "typed": typed}
            return render(request, SignIn.template_name, context, status=403)
        return response


def _open_to_guests(request: HttpRequest, view: Any) -> bool:
    """What a visitor may open, and the pages of his own account. The API's views count as a visitor's."""
    place = request.path_info.split("/")[1]
    return place in _GUESTS_PAGES or not (getattr(view, "login_required", True) or place == "api")


# Open to all, or a second tap would ask for a sign-in only to sign out again.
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


def guesses_allowed(request: HttpRequest, credentials: Mapping[str, Any] | None) -> int:
    """Wrong passwords allowed for a name at an address: none, once it has tried many names."""
    since = timezone.now() - settings.AXES_COOLOFF_TIME
    names = AccessAttempt.objects.filter(ip_address=client_address(request), attempt_time__gte=since)
    return GUESSES if names.values("username").distinct().count() < NAMES_GUESSED else 0


@login_not_required
@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if isinstance(request.user, User) and language in dict(settings.LANGUAGES):
        request.user.language = language
        request.user.save(update_fields=["language"])
    return i18n.set_language(request)
