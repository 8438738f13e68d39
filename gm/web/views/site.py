"""Pages that belong to no game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from gm.accounts import link_tokens
from gm.games.dashboard import dashboard_of
from gm.games.permissions import reader
from gm.registry import KINDS


def home(request: HttpRequest) -> HttpResponse:
    context = {"items": dashboard_of(reader(request)), "kinds": KINDS.values(), "form_key": link_tokens.new()}
    return render(request, "account/home.html", context)
