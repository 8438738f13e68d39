"""Ticks that were left on a screen without "Next". They are entered with the next request of any kind.

Those that the rules cannot take yet, such as one suspect of two, wait in a cookie for their stop. The page's
script writes the same cookie at every tick, which covers the ways of leaving that send no form.
"""

import re
from dataclasses import dataclass
from typing import Literal

from django.http import HttpRequest, HttpResponse, QueryDict

from gm.contract.rules import Problem, Refused
from gm.games import live
from gm.games.permissions import reader
from gm.models import Game
from mafia.web.live.sitting import Place, Sitting, address_of

COOKIE = "ticks-"
_DAY = 24 * 60 * 60


@dataclass(frozen=True)
class Waiting:
    place: Place
    #: The fields of its form.
    data: QueryDict
    #: Why it cannot be entered. None if it has been, and only the screen would not show it so.
    problem: Problem | None


class Ticks:
    """Use it under the game's lock."""

    def __init__(self, request: HttpRequest, game: Game) -> None:
        self.request, self.game = request, game
        #: By the stop's key.
        self.waiting: dict[str, Waiting] = {}
        self._cookies = [name for name in request.COOKIES if re.fullmatch(f"{COOKIE}[a-z0-9]+", name)]
        for name in self._cookies:
            data = QueryDict(request.COOKIES[name])
            # A form is newer than what its page left in a cookie.
            if data.get("at") != request.POST.get("at"):
                self.take(data)

    def take(self, data: QueryDict) -> Literal["same", "kept", "lost"]:
        """They are lost if their stop is over, or if another page has entered something else there."""
        if not (found := self._find(data)):
            return "lost"
        sitting, place = found
        ticked = sitting.ticked(place, data)
        if ticked == sitting.ticked(place):
            return "same"
        if data.get("basis") != sitting.basis(place):
            return "lost"
        problem = self._enter(sitting, place, _fields(ticked))
        sitting = Sitting.now(self.game)
        self.waiting.pop(place.stop.key, None)
        if ticked != sitting.ticked(place):
            form = _fields(ticked | {"at": [sitting.at(place)], "basis": [sitting.basis(place)]})
            self.waiting[place.stop.key] = Waiting(place, form, problem)
        return "kept"

    def _find(self, data: QueryDict) -> tuple[Sitting, Place] | None:
        if self.game.status != Game.Status.RUNNING:
            return None
        sitting = Sitting.now(self.game)
        place = sitting.find(data.get("at", ""))
        return (sitting, place) if place else None

    def _enter(self, sitting: Sitting, place: Place, data: QueryDict) -> Problem | None:
        try:
            live.enter(self.game, live.mark(self.game), sitting.tap(place, data), reader(self.request))
        except Refused as refused:
            return refused.problems[0]
        return None

    def are_new(self, data: QueryDict) -> bool:
        """Whether this form has other ticks than those that are entered, on a page that is up to date."""
        if not (found := self._find(data)):
            return False
        sitting, place = found
        return data.get("basis") == sitting.basis(place) and sitting.ticked(place, data) != sitting.ticked(
            place
        )

    def review(self) -> None:
        """Drop those whose place has just been taken: a shot replaces half a trade."""
        earlier, self.waiting = self.waiting, {}
        for each in earlier.values():
            self.take(each.data)

    @property
    def unfinished(self) -> dict[str, Waiting]:
        return {key: each for key, each in self.waiting.items() if each.problem}

    def keep(self, response: HttpResponse) -> None:
        path = address_of(self.game)
        for name in self._cookies:
            if name.removeprefix(COOKIE) not in self.waiting:
                response.delete_cookie(name, path)
        for key, each in self.waiting.items():
            response.set_cookie(COOKIE + key, each.data.urlencode(), _DAY, path=path, samesite="Lax")


def _fields(values: dict[str, list[str]]) -> QueryDict:
    data = QueryDict(mutable=True)
    for name, its in values.items():
        data.setlist(name, its)
    return data
