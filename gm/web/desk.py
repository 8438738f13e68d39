"""What a seat's pages need in any game: whose they are, what he has saved, and a way to save more."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS, BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from gm.contract.rules import Json, Problem, Refused
from gm.games.forerunners import Forerunners
from gm.games.permissions import entering, reader, seat_context, viewing
from gm.models import Seat, Submission, Turn
from gm.registry import kind_of
from gm.turns.locking import Conflict
from gm.turns.submitting import submit
from gm.web.forms.stamp import StampForm

#: Gives the name of the field that a problem is shown at, and its words.
Placing = Callable[[Problem], tuple[str, str]]


@dataclass
class SeatDesk:
    request: HttpRequest
    seat: Seat
    turn: Turn

    @property
    def viewing(self) -> bool:
        return viewing(self.request, self.seat)

    @cached_property
    def saved(self) -> Submission | None:
        if saved := self.turn.submission_of(self.seat):
            saved.request = Forerunners(self.seat).request(saved)
        return saved

    @property
    def is_open(self) -> bool:
        return self.turn.takes_orders_from(self.seat)

    @property
    def may_send(self) -> bool:
        return self.is_open and (not self.viewing or entering(self.request, self.seat))

    @property
    def kept(self) -> Submission | None:
        """What he had sent for the next turn, when this one was taken back."""
        sent = self.seat.submissions.filter(turn__status=Turn.Status.SHELVED).select_related("turn")
        return sent.order_by("turn__number").last()

    @property
    def stamp(self) -> Json:
        return {"turn": self.turn.number, "revision": self.saved.revision if self.saved else 0}

    def stamp_for(self, form: forms.Form) -> Json:
        """A form that comes back keeps its old stamp until its sender is told that it is out of date."""
        told = form.has_error(NON_FIELD_ERRORS, "conflict")
        return self.posted.cleaned_data if form.is_bound and not told else self.stamp

    @cached_property
    def posted(self) -> StampForm:
        form = StampForm(self.request.POST)
        if not form.is_valid():
            raise BadRequest
        return form

    def send(self, content: Json, **parts: Any) -> Submission:
        """`parts` are the other fields of `Sending`."""
        return submit(self.seat, reader(self.request), self.posted.sending(content, **parts))

    def save(self, form: forms.Form, content: Json, place: Placing, **sending: Any) -> bool:
        """Send from a form, so that a refusal shows at its field and nothing typed is lost."""
        try:
            self.send(content, **sending)
        except Conflict as conflict:
            for sentence in self.word_conflict(conflict):
                form.add_error(None, forms.ValidationError(sentence, "conflict"))
        except Refused as refused:
            # Several parts may be refused for one reason.
            for name, message in map(place, refused.problems):
                field = name if name in form.fields else None
                if message not in form.errors.get(field or NON_FIELD_ERRORS, ()):
                    form.add_error(field, message)
        return not form.errors

    def word_conflict(self, conflict: Conflict) -> list[str]:
        return [str(conflict)]

    def address(self, page: str, **query: str) -> str:
        game = self.seat.game
        return reverse(f"{game.kind_key}:{page}", args=[game.slug, self.seat.number], query=query)

    def render(self, template: str, context: Json) -> HttpResponse:
        common = seat_context(self.request, self.seat) | {"turn": self.turn, "desk": self}
        return render(
            self.request, f"player/{kind_of(self.seat.game).pages.folder}/{template}.html", common | context
        )
