"""The demo's URLconf: the whole site, and links that sign in without a password."""

from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from gm.accounts import link_tokens
from gm.models import User
from gm.web import urls
from gm.web.views.accounts import PASSWORD_BACKEND

# The links are in memory only, so that they die with the process that printed them.
_links: dict[str, tuple[int, str]] = {}


def sign_in_link(user: User, destination: str) -> str:
    token = link_tokens.new()
    _links[link_tokens.digest(token)] = (user.pk, destination)
    return link_tokens.link("demo", token)


@login_not_required
def sign_in(request: HttpRequest, token: str) -> HttpResponse:
    if link_tokens.digest(token) not in _links:
        raise Http404
    user_id, destination = _links[link_tokens.digest(token)]
    auth.login(request, User.objects.get(pk=user_id), PASSWORD_BACKEND)
    return redirect(destination)


handler400, handler404, handler500 = urls.handler400, urls.handler404, urls.handler500
urlpatterns = [path("demo/<slug:token>/", sign_in, name="demo"), *urls.urlpatterns]
