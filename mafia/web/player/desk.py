"""What a seat's pages are built from: its view, its reports and the open turn's posts, never the state."""

from functools import cached_property

from django.http import HttpRequest
from django.utils.translation import gettext as _

from gm.contract.rules import Json
from gm.games.permissions import played_seat, reader
from gm.games.talk import Talk, Thread
from gm.models import Report, Turn
from gm.turns.locking import Conflict
from gm.web.desk import SeatDesk
from mafia import store
from mafia.rooms import MAFIA
from mafia.rules.step import in_order_posted
from mafia.rules.view import View, view_from, with_posts
from mafia.wording.events import Narrator


def too_late() -> str:
    return _("That phase has closed, so this was not saved.")


class Desk(SeatDesk):
    @classmethod
    def open(cls, request: HttpRequest, slug: str, number: int) -> "Desk":
        seat = played_seat(request, slug, number)
        # No later than the game as it was read, so that the turn, the view and the reports fit one another.
        turns = seat.game.turns.filter(number__lte=seat.game.turns_published)
        return cls(request, seat, turns.exclude(status=Turn.Status.SHELVED).latest("number"))

    @cached_property
    def posts(self) -> dict[int, Json]:
        """This turn's public posts, in order."""
        sent = {} if self.seat.game.over else self.turn.latest_submissions()
        heard = {seat: each.public for seat, each in sent.items() if each.public}
        return {seat: heard[seat] for seat in in_order_posted(heard)}

    @cached_property
    def view(self) -> View:
        return view_from(with_posts(store.load(self.seat.game), self.posts.values()), self.seat.number)

    @cached_property
    def narrator(self) -> Narrator:
        names = {seen.seat: seen.name for seen in self.view.seats}
        return Narrator(names, self.view.settings.get("club_names", False))

    @cached_property
    def reports(self) -> list[Report]:
        published = self.seat.reports.filter(turn__number__lt=self.seat.game.turns_published)
        return list(published.select_related("turn").order_by("turn__number"))

    @cached_property
    def room(self) -> Thread | None:
        """The mafia's room, if this seat is in it."""
        return Talk(self.seat.game, reader(self.request), self.seat).thread(MAFIA)

    @property
    def has_posted(self) -> bool:
        return bool(self.saved and self.saved.final)

    @property
    def has_the_move(self) -> bool:
        return self.may_send and not self.has_posted

    @cached_property
    def in_the_same_phase(self) -> bool:
        """Whether the page that was sent was for this phase. A ruling starts a new turn of the same phase."""
        seen = self.posted.cleaned_data["turn"]
        between = self.seat.game.turns.filter(number__gte=seen, number__lte=self.turn.number)
        return {turn.phase.name for turn in between} == {self.turn.phase.name}

    def word_conflict(self, conflict: Conflict) -> list[str]:
        again = self.has_the_move and self.in_the_same_phase
        if conflict.code != "closed" or not self.posted.cleaned_data["turn"]:
            why = str(conflict)
        elif again:
            why = _("The GM has made a ruling since you opened this page, so this was not saved.")
        else:
            why = too_late()
        return [why, *([_("What you entered is still below. Check it, and send it again.")] if again else [])]
