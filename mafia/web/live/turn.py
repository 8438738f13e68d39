"""One turn of a live game as the moderator walks through it. The address says which screen is open."""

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
from mafia.rules.step import SpokenStep, without_place
from mafia.rules.steps import step_of
from mafia.store import load
from mafia.web.live import days, nights
from mafia.web.live.prompts import Keypad, Prompt, applied
from mafia.web.live.screens import Screen


def address_of(game: Game) -> str:
    return reverse(f"{game.kind_key}-gm:table", args=[game.slug])


@dataclass(frozen=True)
class Position:
    """A screen, and the one of its alternatives that is on view."""

    index: int
    screen: Screen
    alternative: str

    @property
    def prompt(self) -> Prompt | None:
        return self.screen.alternatives[self.alternative].prompt if self.alternative else None


class LiveTurn:
    """A turn after the deal. It may be an earlier turn, so as to read a tap as its own page meant it."""

    def __init__(self, game: Game, turn: Turn) -> None:
        self.game, self.turn = game, turn
        then = copy(game)
        then.turns_published = turn.number
        self.state: State = load(then)
        self.sent = {seat: without_place(each.content) for seat, each in turn.latest_submissions().items()}

    @classmethod
    def now(cls, game: Game) -> "LiveTurn":
        return cls(game, game.turns.get(number=game.turns_published))

    @cached_property
    def began(self) -> datetime:
        return live.began_at(self.turn)

    @cached_property
    def screens(self) -> list[Screen]:
        state, sent = self.state, self.sent
        if isinstance(step := step_of(state), SpokenStep):
            return days.speech(state, sent, step)
        match state.step:
            case "introduction":
                by_hand = self.game.turns.filter(number=0, rulings__content__do="deal").exists()
                return nights.introduction(state, with_cards=not by_hand)
            case "night":
                return nights.night(state, sent)
            case "choice":
                return nights.secret_choice(state, sent)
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
        """Whether this turn goes on with a phase that a ruling interrupted."""
        return INTERRUPT in self.last.inputs["rulings"] and self.last.turn.phase.name == self.turn.phase.name

    @property
    def news(self) -> list[Json]:
        return [event for event in self.last.log if event["to"] == "all"]

    def position(self, index: int, alternative: str = "") -> Position:
        """Opens the named alternative, or else the one that has an entry, or else the first."""
        screen = self.screens[index]
        alternative = (
            alternative
            if alternative in screen.alternatives
            else next(iter(screen.entered(self.sent) or screen.alternatives), "")
        )
        return Position(index % len(self.screens), screen, alternative)

    def find(self, at: str) -> Position | None:
        phase, _dot, rest = at.partition(".")
        key, _dot, alternative = rest.partition(".")
        keys = [screen.key for screen in self.screens]
        return self.position(keys.index(key), alternative) if phase == self._phase and key in keys else None

    def furthest(self) -> Position:
        entered = [index for index, screen in enumerate(self.screens) if screen.entered(self.sent)]
        return self.position(max(entered, default=0))

    def at(self, position: Position) -> str:
        # The phase is included, so that an old address cannot skip the steps of a later night.
        return ".".join(filter(None, [self._phase, position.screen.key, position.alternative]))

    def address(self, position: Position) -> str:
        return f"{self._page}?at={self.at(position)}"

    def keypads(self, position: Position) -> list[Keypad]:
        return position.prompt.keypads(self.sent) if position.prompt else []

    def ticked(self, position: Position, data: QueryDict | None = None) -> dict[str, list[str]]:
        """By the keypad: what a form has ticked of the keys on offer or, with no form, what is entered."""
        ticked = {}
        for keypad in (keypad for keypad in self.keypads(position) if keypad.input != "button"):
            chosen = list(map(str, keypad.chosen)) if data is None else data.getlist(keypad.name)
            ticked[keypad.name] = [each for each in map(str, keypad.of) if each in chosen]
        return ticked

    def basis(self, position: Position) -> str:
        """A digest of what is entered on a screen. Unlike the game's mark, nothing else changes it."""
        standing = [self.began.isoformat(), position.screen.entered(self.sent), self.ticked(position)]
        return link_tokens.digest(json.dumps(standing, sort_keys=True))[:16]

    def tap(self, position: Position, data: QueryDict) -> live.Tap:
        """Raises Refused if what is ticked is unfinished."""
        return applied(position.prompt.changes(data, self.sent), self.sent) if position.prompt else {}

    def undone_by_stepping_back(self, here: Position) -> Position | None:
        """Where "Back" leads if it undoes something. None if it only has to show the screen before."""
        if before := self._before_last_tap():
            changed = [
                n
                for n, screen in enumerate(self.screens)
                if screen.entered(before) != screen.entered(self.sent)
            ]
            index = max(changed, default=here.index)
            return self.position(index, here.alternative) if index == here.index or not here.index else None
        return here if self.resumed or not here.index else None

    @cached_property
    def last_tap(self) -> dict[int, int]:
        """The revision that the last tap made, by the seat's primary key."""
        return {each.seat_id: each.revision for each in live.last_tap(self.turn)}

    def _before_last_tap(self) -> Sent:
        """The submissions as they were before the last tap. Empty if there is no tap to undo."""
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
