"""Pages that belong to no game."""

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from gm.access import reader
from gm.models import Game, Turn
from gm.registry import KINDS


def home(request: HttpRequest) -> HttpResponse:
    user = reader(request)
    seats = user.seats.select_related("game").order_by("-game__created_at")
    games = user.games_run.order_by("-created_at")
    ids = [*(seat.game_id for seat in seats), *(game.pk for game in games)]
    live = Turn.objects.filter(game__in=ids).exclude(status=Turn.Status.PUBLISHED)
    turns = {turn.game_id: turn for turn in live}
    context = {
        "playing": [(seat, turns.get(seat.game_id)) for seat in seats],
        "running": [(game, turns.get(game.pk)) for game in games],
        "kinds": KINDS.values(),
    }
    return render(request, "account/home.html", context)


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Game.objects.exists()
    except DatabaseError:
        return JsonResponse({"ok": False}, status=503)
    return JsonResponse({"ok": True})
