"""The smallest game that the host can run. Each turn the highest secret bid plus a die scores a point."""

from django.urls import path

from gm.contract.rules import Accepted, Outcome, Phase, Problem, Refused, Roll, Standing
from gm.games.permissions import played_seat, refereed_game
from gm.models import Draft, Turn
from gm.registry import Api, Kind, Pages, Storage, Tools, Wording
from gm.web.desk import SeatDesk
from gm.web.forms.rules import SettingsForm
from gm.web.views.games import game_page

KEY, GOAL = "toy", 50


class Rules:
    """The state is also the snapshot: by seat, its name and its points."""

    version = 1
    opening = staticmethod(lambda settings, language: {"seats": {}})
    view = staticmethod(lambda state, seat: state)
    check_start = check_settings = staticmethod(lambda *anything: None)
    silence = staticmethod(lambda state, seat: {"bid": 0})
    salvage = staticmethod(lambda state, seat, content: content)
    after = staticmethod(lambda state, snapshot: snapshot)
    upgraded = staticmethod(lambda snapshot: snapshot)
    settings = staticmethod(lambda state: {})
    configured = staticmethod(lambda state, settings: state)
    rolls_set = staticmethod(lambda ruling: [])

    def accept(self, state, seat, content, others):
        if not state["seats"]:
            return Accepted({"name": content["name"]}, {"name": content["name"]})
        if content.get("bid", 0) not in range(6):
            raise Refused(Problem("A bid is from 0 to 5.", ("bid",)))
        return Accepted({"bid": content.get("bid", 0)})

    def resolve(self, state, submissions, rulings, dice):
        seats = {seat: dict(each) for seat, each in state["seats"].items()}
        log = [{"code": "roll", "seat": seat, "faces": list(dice.roll((seat,), 1))} for seat in sorted(seats)]
        totals = {e["seat"]: e["faces"][0] + submissions.get(int(e["seat"]), {"bid": 0})["bid"] for e in log}
        for seat, each in seats.items():
            each["points"] += totals[seat] == max(totals.values())
            each["points"] += rulings.count({"do": "point", "seat": int(seat)})
        seats = seats or {str(seat): sent | {"points": 0} for seat, sent in submissions.items()}
        numbers = sorted(map(int, seats))
        endings = [ruling["winners"] for ruling in rulings if ruling["do"] == "end"]
        winners = endings[0] if endings else [n for n in numbers if seats[str(n)]["points"] >= GOAL]
        return Outcome(
            snapshot={"seats": seats},
            log=log,
            reports={n: [{"code": "total", "data": {"total": totals.get(str(n))}}] for n in numbers},
            standings=[Standing(n, seats[str(n)]["name"], won=n in winners) for n in numbers],
            next_phase=None if endings or winners else Phase("bids", numbers, numbers),
        )

    def rolls(self, log):
        return [Roll((event["seat"],), tuple(event["faces"])) for event in log]


class Settings(SettingsForm):
    def settings(self):
        return {}


class ReplayPages:
    pages = {}
    page = truth = belief = staticmethod(lambda *which: {})

    def __init__(self, replay):
        self.replay = replay


def desk(request, slug, seat):
    own = played_seat(request, slug, seat)
    return SeatDesk(request, own, Turn.current(own.game)).render("desk", {})


def overview(request, slug):
    return game_page(request, refereed_game(request, slug).slug)


player = [path("", desk, name="desk"), path("orders/", desk, name="orders")]
gm = [path("", overview, name="overview")]

#: The parts that are not listed here are empty.
TEMPLATES = {
    "player/desk": '{% extends "player/base.html" %}{% block content %}{% include "parts/deadline.html" %}'
    '{% include "parts/announcements.html" with most=3 %}'
    '{% include "player/seat_links.html" %}{% endblock %}',
    "player/report": '{{ report.events.0.data.total }}{% include "player/prose.html" %}',
    "player/turn_sheet": '<p>Bid from 0 to 5.</p>{% include "player/toy/report.html" %}',
    "player/submission": "{{ content.name }}{{ content.bid }}",
    "replay/truth": '{{ draft.log }}{% include "replay/spoken.html" %}{% include "replay/rulings.html" %}',
}

TOY = Kind(
    key=KEY,
    name="Highest Bid",
    rules=Rules(),
    phased=False,
    storage=Storage(lambda game: Draft.objects.last_snapshot(game) or {"seats": {}}, lambda file: None),
    pages=Pages(KEY, __name__, Settings, ReplayPages),
    api=Api(None, dict, dict, lambda content, turn: (content, None)),
    wording=Wording(lambda problem: problem.code, lambda ruling: ruling["do"]),
    tools=Tools(leaks=lambda draft, texts: {}, bot=lambda seat, *told: {"name": f"Bot {seat}", "bid": 1}),
)
