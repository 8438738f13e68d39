"""One turn of a live game as the moderator walks through it. Which stop he is at is kept in the address."""

import json
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.http import QueryDict
from django.urls import reverse

from gm.accounts import link_tokens
from gm.contract.rules import INTERRUPT, Json
from gm.games import live
from gm.models import Draft, Game, Turn
from mafia.rules.play import Sent
from mafia.rules.state import State
from mafia.rules.step import Spoken, without_place
from mafia.rules.steps import step_of
from mafia.store import load
from mafia.web.live import days, nights
from mafia.web.live.asks import Ask, Row, applied
from mafia.web.live.stops import Stop


def address_of(game: Game) -> str:
    return reverse(f"{game.kind_key}-gm:table", args=[game.slug])


@dataclass(frozen=True)
class Place:
    """A stop, and the one of its ways that is on view."""

    index: int
    stop: Stop
    way: str

    @property
    def ask(self) -> Ask | None:
        return self.stop.ways[self.way].ask if self.way else None


class Sitting:
    """Of a turn after the deal. It may be an earlier one, to read a tap as the page that sent it meant it."""

    def __init__(self, game: Game, turn: Turn) -> None:
        self.game, self.turn = game, turn
        then = copy(game)
        then.turns_published = turn.number
        self.state: State = load(then)
        self.sent = {seat: without_place(each.content) for seat, each in turn.latest_submissions().items()}

    @classmethod
    def now(cls, game: Game) -> "Sitting":
        return cls(game, game.turns.get(number=game.turns_published))

    @cached_property
    def began(self) -> datetime:
        return live.began_at(self.turn)

    @cached_property
    def stops(self) -> list[Stop]:
        state, sent = self.state, self.sent
        if isinstance(step := step_of(state), Spoken):
            return days.speech(state, sent, step)
        match state.step:
            case "introduction":
                by_hand = self.game.turns.filter(number=0, rulings__content__do="deal").exists()
                return nights.introduction(state, with_cards=not by_hand)
            case "night":
                return nights.night(state, sent)
            case "choice":
                return nights.nap(state, sent)
            case "accusations":
                return days.accusations(state)
            case "ballot":
                return days.ballot(state)
        return days.vote(state, sent)

    @cached_property
    def last(self) -> Draft:
        """The result of the turn before."""
        drafts = Draft.objects.published(self.game).select_related("turn").defer("snapshot", "reports")
        return drafts.get(turn__number=self.turn.number - 1)

    @property
    def resumed(self) -> bool:
        """Whether it goes on with a phase that a ruling interrupted."""
        return INTERRUPT in self.last.inputs["rulings"] and self.last.turn.phase.name == self.turn.phase.name

    @property
    def news(self) -> list[Json]:
        return [event for event in self.last.log if event["to"] == "all"]

    def place(self, index: int, way: str = "") -> Place:
        """Unless a way is named, the one in which something is entered, or else the first."""
        stop = self.stops[index]
        way = way if way in stop.ways else next(iter(stop.entered(self.sent) or stop.ways), "")
        return Place(index % len(self.stops), stop, way)

    def find(self, at: str) -> Place | None:
        phase, _dot, rest = at.partition(".")
        key, _dot, way = rest.partition(".")
        keys = [stop.key for stop in self.stops]
        return self.place(keys.index(key), way) if phase == self._phase and key in keys else None

    def furthest(self) -> Place:
        entered = [index for index, stop in enumerate(self.stops) if stop.entered(self.sent)]
        return self.place(max(entered, default=0))

    def at(self, place: Place) -> str:
        # With the phase, so that an old address cannot skip the steps of a later night.
        return ".".join(filter(None, [self._phase, place.stop.key, place.way]))

    def address(self, place: Place) -> str:
        return f"{self._page}?at={self.at(place)}"

    def rows(self, place: Place) -> list[Row]:
        return place.ask.rows(self.sent) if place.ask else []

    def ticked(self, place: Place, data: QueryDict | None = None) -> dict[str, list[str]]:
        """By the row: what a form has ticked of the keys on offer or, with no form, what is entered."""
        ticked = {}
        for row in (row for row in self.rows(place) if row.input != "button"):
            chosen = list(map(str, row.chosen)) if data is None else data.getlist(row.name)
            ticked[row.name] = [each for each in map(str, row.of) if each in chosen]
        return ticked

    def basis(self, place: Place) -> str:
        """Changes with what is entered at a stop and, unlike the game's mark, with nothing else."""
        standing = [self.began.isoformat(), place.stop.entered(self.sent), self.ticked(place)]
        return link_tokens.digest(json.dumps(standing, sort_keys=True))[:16]

    def tap(self, place: Place, data: QueryDict) -> live.Tap:
        """Raises Refused if what is ticked is unfinished."""
        return applied(place.ask.changes(data, self.sent), self.sent) if place.ask else {}

    def undone_by_stepping_back(self, here: Place) -> Place | None:
        """Where "Back" leads if it undoes something. None if it only has to show the stop before."""
        if before := self._before_last_tap():
            changed = [
                n for n, stop in enumerate(self.stops) if stop.entered(before) != stop.entered(self.sent)
            ]
            index = max(changed, default=here.index)
            return self.place(index, here.way) if index == here.index or not here.index else None
        return here if self.resumed or not here.index else None

    @cached_property
    def last_tap(self) -> dict[int, int]:
        """The revision that it made, by the seat's primary key."""
        return {each.seat_id: each.revision for each in live.last_tap(self.turn)}

    def _before_last_tap(self) -> Sent:
        """Empty if there is no tap to undo."""
        if not self.last_tap:
            return {}
        before: dict[int, Json] = {seat: {} for seat in self.sent}
        for each in self.turn.submissions.select_related("seat").order_by("revision"):
            if each.revision != self.last_tap.get(each.seat_id):
                before[each.seat.number] = each.content
        return before

    @cached_property
    def _page(self) -> str:
        return address_of(self.game)

    @property
    def _phase(self) -> str:
        return self.turn.phase.name.replace(" ", "-")
