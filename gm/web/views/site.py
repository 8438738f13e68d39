"""Pages that belong to no game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from gm.accounts import link_tokens, rights
from gm.games import applications
from gm.games.dashboard import dashboard_of, left_by
from gm.games.permissions import reader
from gm.registry import KINDS


def home(request: HttpRequest) -> HttpResponse:
    user = reader(request)
    context: dict[str, object] = {"items": dashboard_of(user), "left": left_by(user), "kinds": KINDS.values()}
    context["may_start"] = rights.may_run_games(user)
    context["applications"] = applications.of_user(user)
    return render(request, "account/home.html", context | {"form_key": link_tokens.new()})
