"""A fourth foul disqualifies (S8), and is given by the same tap as a first, so it is asked about."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode

from gm.contract.rules import Json
from gm.games import live
from gm.models import Game
from mafia.rules.rulings import LAST_FOUL, MINOR
from mafia.store import load
from mafia.web.live import page
from mafia.web.live.turn import LiveTurn, Position
from mafia.wording import terms
from mafia.wording.events import Narrator


def is_one(game: Game, seen: live.Mark, ruling: Json) -> bool:
    """Never from an old page, which may be a third foul sent twice."""
    if ruling.get("offence") not in MINOR or live.mark(game) != seen:
        return False
    player = load(game).players.get(ruling["seat"])
    return player is not None and player.fouls + 1 == LAST_FOUL and not player.disqualified


def ask(game: Game, foul: Json, at: str) -> HttpResponse:
    address = reverse(f"{game.kind_key}-gm:table-rule", args=[game.slug])
    query = urlencode({"at": at, "fourth": foul["seat"], "offence": foul["offence"]})
    return HttpResponseRedirect(f"{address}?{query}")


def question(request: HttpRequest, live_turn: LiveTurn, here: Position, foul: Json) -> HttpResponse:
    narrator = Narrator.of(live_turn.state)
    context = {
        "mark": live.mark(live_turn.game),
        "foul": foul,
        "who": narrator.who(foul["seat"]),
        "portrait": narrator.face(foul["seat"]),
        "offence": terms.OFFENCES[foul["offence"]],
    }
    return render(request, "live/mafia/fourth_foul.html", page.frame(live_turn, here) | context)
