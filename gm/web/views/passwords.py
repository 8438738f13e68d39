"""A lost password. No GM has any part in it."""

from typing import Any

from axes.utils import reset
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _

from gm.notifications import subscriptions
from gm.web.forms.accounts import LostPasswordForm
from gm.web.forms.fields import posted
from gm.web.views.accounts import PASSWORD_BACKEND
from gm.web.views.errors import dead_link


@login_not_required
def lost(request: HttpRequest) -> HttpResponse:
    form = LostPasswordForm(posted(request)) if settings.EMAIL_HOST and settings.RESET_BY_MAIL else None
    if form is None or not form.is_valid():
        return render(request, "visitor/lost_password.html", {"form": form})
    subscriptions.ask_for_reset(form.cleaned_data["name"])
    messages.success(
        request, _("If that account has a confirmed e-mail address, a link is on its way to it.")
    )
    return redirect("sign-in")


class NewPassword(auth_views.PasswordResetConfirmView):
    template_name = "visitor/new_password.html"
    success_url = reverse_lazy("home")
    post_reset_login = True
    post_reset_login_backend = PASSWORD_BACKEND

    def form_valid(self, form: Any) -> HttpResponse:
        # The user may have locked himself out in trying to remember it.
        reset(username=form.user.key)
        messages.success(self.request, _("Your password is changed."))
        return super().form_valid(form)

    def render_to_response(self, context: dict[str, Any], **options: Any) -> HttpResponse:
        return (
            super().render_to_response(context, **options)
            if context["validlink"]
            else dead_link(self.request)
        )
