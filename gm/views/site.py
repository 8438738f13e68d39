"""Pages that belong to no game."""

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from gm import tokens
from gm.access import reader
from gm.agenda import agenda
from gm.models import Game
from gm.registry import KINDS


def home(request: HttpRequest) -> HttpResponse:
    context = {"items": agenda(reader(request)), "kinds": KINDS.values(), "form_key": tokens.new()}
    return render(request, "account/home.html", context)


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Game.objects.exists()
    except DatabaseError:
        return JsonResponse({"ok": False}, status=503)
    return JsonResponse({"ok": True})
