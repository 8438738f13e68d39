"""What a replay is made from, and what the host asks of the game that tells it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, runtime_checkable

from django.urls import reverse
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from gm.contract.rules import Json
from gm.models import Draft, Game, Report
from gm.wording.signs import arrow


@dataclass
class Replay:
    """A game that is over, as its members or the holders of its public link read it."""

    game: Game
    #: The public link's token. Whoever came by it is shown no account, and no way into the site.
    token: str = ""

    @property
    def last(self) -> int:
        return self.game.turns_published - 1

    @cached_property
    def records(self) -> Sequence[tuple[Json, list[Json]]]:
        """The snapshot and the log of each turn, as they were published."""
        return list(Draft.objects.published(self.game).values_list("snapshot", "log"))

    def reports(self, seat: int, until: int) -> dict[int, list[Json]]:
        """What the rules told a seat, by turn. The GM's private words are left out."""
        told = Report.objects.filter(turn__game=self.game, seat__number=seat, turn__number__lte=until)
        return dict(told.order_by("turn__number").values_list("turn__number", "events"))

    def players(self) -> dict[int, str]:
        """Who had each seat at the end. A solo player may have left his to a bot."""
        seats = self.game.seats.values_list("number", "user__username", "bot")
        names = {number: ["" if self.token else name, _("bot") if bot else ""] for number, name, bot in seats}
        return {number: arrow(*both) if all(both) else both[0] or both[1] for number, both in names.items()}

    @cached_property
    def home(self) -> str:
        return (
            reverse("shared", args=[self.token]) if self.token else reverse("replay", args=[self.game.slug])
        )

    def address(self, page: str | int, seat: int | None = None) -> str:
        """The address of a page by its name, or of a turn by its number, as that seat saw it."""
        # Not reversed each time, since a page may have thousands of these.
        return f"{self.home}{page}/" + (f"?seat={seat}" if seat else "")


class ReplayPages(Protocol):
    """A game's own part of a replay. Each method gives the context of a template in `replay/<game>/`.

    A context may list style sheets of its own under `styles`.
    """

    @property
    def pages(self) -> Mapping[str, StrOrPromise]:
        """The titles of its pages besides the overview and the turns, by the names of their templates."""

    def page(self, name: str) -> Json:
        """The context of "overview" or of one of `pages`. A `verdict` takes the place of the winners."""

    def truth(self, number: int) -> Json:
        """For "truth": all that happened in a turn."""

    def belief(self, number: int, seat: int) -> Json:
        """For "belief": what a seat that was in the game by then knew after that turn."""


@dataclass(frozen=True)
class Chapter:
    #: May be empty.
    title: str
    #: What each turn is called there, by its number.
    turns: Mapping[int, str]


@runtime_checkable
class Chaptered(Protocol):
    """The pages of a game whose turns do not just go by their numbers."""

    def chapters(self) -> Sequence[Chapter]:
        """The chapters in order. A reader who goes from turn to turn skips those that are in none."""
