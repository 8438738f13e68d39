"""What a seat's pages are built from: its view, and what it has sent. No page touches the true world."""

from dataclasses import dataclass
from functools import cached_property

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from factions import KEY, store
from factions.rules.game import view_from
from factions.rules.matching import find
from factions.rules.plan import silent_plan
from factions.rules.view import Member, View
from gm.access import played_seat, reader
from gm.contract import Json
from gm.forms import StampForm
from gm.models import Seat, Submission, Turn
from gm.services.submitting import submit


@dataclass
class Desk:
    request: HttpRequest
    seat: Seat
    turn: Turn

    @classmethod
    def open(cls, request: HttpRequest, slug: str, number: int) -> "Desk":
        seat = played_seat(request, slug, number, KEY)
        return cls(request, seat, seat.game.current_turn())

    @cached_property
    def view(self) -> View:
        """Only from turn 1 on: before it, the faction does not exist."""
        return view_from(store.load(self.seat.game), self.seat.number)

    @cached_property
    def saved(self) -> Submission | None:
        return self.turn.submission_of(self.seat)

    @property
    def may_send(self) -> bool:
        return self.turn.takes_orders and self.turn.is_for(self.seat)

    @property
    def stamp(self) -> Json:
        return {"turn": self.turn.number, "revision": self.saved.revision if self.saved else 0}

    @cached_property
    def plan(self) -> Json:
        """What will run unless he changes it."""
        return self._plan(self.saved)

    @property
    def idle(self) -> list[Member]:
        busy = {code for order in self.plan["orders"] for code in order["by"]}
        return [member for member in self.view.free if member.code not in busy]

    @property
    def unguarded(self) -> list[str]:
        guards = [order for order in self.plan["orders"] if order["do"] in ("guard", "execute")]
        if any(order.get("captives") for order in guards):
            return []
        wards = [order["target"] for order in guards]
        return [captive.code for captive in self.view.captives if not find(captive.code, wards)]

    @cached_property
    def posted(self) -> StampForm:
        form = StampForm(self.request.POST)
        if not form.is_valid():
            raise BadRequest
        return form

    def plan_seen(self) -> Json:
        """The plan on the page that was sent. A change is made to that, so sending it twice makes it once."""
        stamp = self.posted.cleaned_data
        return self._plan(
            self.seat.submissions.filter(turn__number=stamp["turn"], revision=stamp["revision"])
            .exclude(turn__number=0)
            .first()
        )

    def send(self, content: Json, ready: bool = False) -> Submission:
        return submit(self.seat, reader(self.request), self.posted.sending(content, ready))

    def render(self, template: str, context: Json, status: int = 200) -> HttpResponse:
        common = {"game": self.seat.game, "seat": self.seat, "turn": self.turn, "desk": self}
        return render(self.request, f"player/{KEY}/{template}.html", common | context, status=status)

    def _plan(self, submission: Submission | None) -> Json:
        if submission:
            return dict(submission.content)
        standing = {"defence": self.view.defence, "receiver": self.view.receiver or ""}
        return silent_plan(self.view).model_dump(mode="json") | standing
