"""Ticks that were left on a screen without "Next". They are entered with the next request of any kind.

Ticks that the rules cannot take yet, such as one suspect of two, wait in their screen's cookie. The page's
script writes the same cookie at every tick, in case the page is left without sending its form.
"""

import re
from dataclasses import dataclass
from typing import Literal

from django.http import HttpRequest, HttpResponse, QueryDict

from gm.contract.rules import Problem, Refused
from gm.games import live
from gm.games.permissions import reader
from gm.models import Game
from mafia.web.live.turn import LiveTurn, Position, address_of

COOKIE = "ticks-"
_DAY = 24 * 60 * 60


@dataclass(frozen=True)
class UnsentTicks:
    position: Position
    #: The fields of the screen's form.
    data: QueryDict
    #: Why the ticks cannot be entered. None if they have been, and only the screen would not show it.
    problem: Problem | None


class Ticks:
    """The unsent ticks of one request. Use it only under the game's lock."""

    def __init__(self, request: HttpRequest, game: Game) -> None:
        self.request, self.game = request, game
        #: By the screen's key.
        self.waiting: dict[str, UnsentTicks] = {}
        self._cookies = [name for name in request.COOKIES if re.fullmatch(f"{COOKIE}[a-z0-9]+", name)]
        for name in self._cookies:
            data = QueryDict(request.COOKIES[name])
            # A form is newer than what its page left in a cookie.
            if data.get("at") != request.POST.get("at"):
                self.take(data)

    def take(self, data: QueryDict) -> Literal["same", "kept", "lost"]:
        """Enters a form's ticks. They are lost if their screen is over, or another page has changed it."""
        if not (found := self._find(data)):
            return "lost"
        live_turn, position = found
        ticked = live_turn.ticked(position, data)
        if ticked == live_turn.ticked(position):
            return "same"
        if data.get("basis") != live_turn.basis(position):
            return "lost"
        problem = self._enter(live_turn, position, _fields(ticked))
        live_turn = LiveTurn.now(self.game)
        self.waiting.pop(position.screen.key, None)
        if ticked != live_turn.ticked(position):
            form = _fields(ticked | {"at": [live_turn.at(position)], "basis": [live_turn.basis(position)]})
            self.waiting[position.screen.key] = UnsentTicks(position, form, problem)
        return "kept"

    def _find(self, data: QueryDict) -> tuple[LiveTurn, Position] | None:
        if self.game.status != Game.Status.RUNNING:
            return None
        live_turn = LiveTurn.now(self.game)
        position = live_turn.find(data.get("at", ""))
        return (live_turn, position) if position else None

    def _enter(self, live_turn: LiveTurn, position: Position, data: QueryDict) -> Problem | None:
        try:
            live.enter(self.game, live.mark(self.game), live_turn.tap(position, data), reader(self.request))
        except Refused as refused:
            return refused.problems[0]
        return None

    def are_new(self, data: QueryDict) -> bool:
        """Whether this form has other ticks than those that are entered, on a page that is up to date."""
        if not (found := self._find(data)):
            return False
        live_turn, position = found
        return data.get("basis") == live_turn.basis(position) and live_turn.ticked(
            position, data
        ) != live_turn.ticked(position)

    def review(self) -> None:
        """Drops the ticks that a new entry has replaced, as a shot replaces half a trade."""
        earlier, self.waiting = self.waiting, {}
        for each in earlier.values():
            self.take(each.data)

    @property
    def unfinished(self) -> dict[str, UnsentTicks]:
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
