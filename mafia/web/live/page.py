"""The template context of the moderator's page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils import timezone
from django.utils.text import capfirst

from mafia.rules.roles import SPORT
from mafia.rules.rulings import MINOR
from mafia.rules.state import Player, State
from mafia.web.live.prompts import Keypad, ShowOfHands
from mafia.web.live.ticks import COOKIE, Ticks
from mafia.web.live.turn import LiveTurn, Position
from mafia.wording import cards, terms
from mafia.wording.events import Narrator
from mafia.wording.refusals import word_problem


@dataclass(frozen=True)
class Key:
    value: str
    label: str
    enabled: bool
    chosen: bool
    #: For a seat's key. The template shows only what is public about the player.
    player: Player | None = None


@dataclass(frozen=True)
class Tab:
    title: str
    address: str
    current: bool
    #: What is entered there, in short.
    note: str = ""
    #: Whether the tab's screen has ticks that cannot be entered as they are.
    unfinished: bool = False


def context(live_turn: LiveTurn, here: Position, ticks: Ticks) -> dict[str, Any]:
    state, narrator, keypads = live_turn.state, Narrator.of(live_turn.state), live_turn.keypads(here)
    waiting = ticks.waiting.get(here.screen.key)
    if unsaved := waiting if waiting and waiting.position.alternative == here.alternative else None:
        keypads = [replace(keypad, chosen=unsaved.data.getlist(keypad.name)) for keypad in keypads]
    fresh = not here.index or (live_turn.resumed and not live_turn.last_tap)
    return {
        **frame(live_turn, here),
        "news": narrator.lines(live_turn.news) if fresh and not here.screen.card else [],
        "tabs": _tabs(live_turn, here, ticks),
        "alternatives": _alternatives(live_turn, here, ticks),
        "keypads": [(keypad, keys(state, keypad)) for keypad in keypads],
        "basis": live_turn.basis(here) if live_turn.ticked(here) else "",
        "cookie": COOKIE + here.screen.key,
        "unfinished": word_problem(unsaved.problem) if unsaved and unsaved.problem else "",
        "hands": here.prompt if isinstance(here.prompt, ShowOfHands) else None,
        "card": _card(state, here.screen.card) if here.screen.card else None,
        "offences": word_offences(MINOR) if state.variant == SPORT and not state.night else [],
        **_back(live_turn, here, bool(unsaved)),
    }


def word_offences(offences: Sequence[str]) -> list[tuple[str, str]]:
    return [(each, str(terms.OFFENCES[each])) for each in offences]


def frame(live_turn: LiveTurn, here: Position) -> dict[str, Any]:
    """The context that the pages of rulings and of roles share with the main one."""
    state, began = live_turn.state, live_turn.began
    elapsed = (
        (timezone.now() - began).total_seconds()
        if here.screen.seconds and _timer_starts_itself(live_turn)
        else None
    )
    return {
        "game": live_turn.game,
        "state": state,
        "screen": here.screen,
        "time": terms.word_time(state.day, state.night),
        "step": terms.STEPS.get(state.step, ""),
        "at": live_turn.at(here),
        "address": live_turn.address(here),
        "began": began.isoformat(),
        "elapsed": elapsed,
        "seconds_left": max(0, here.screen.seconds - int(elapsed or 0)),
    }


def _timer_starts_itself(live_turn: LiveTurn) -> bool:
    """Whether the timer starts by itself. Not for a round's first speaker, who comes after the news."""
    names, number = live_turn.game.phase_names, live_turn.turn.number
    before = next(names[each] for each in range(number, -1, -1) if names[each] != names[number])
    return before.split()[0] == live_turn.state.step


def keys(state: State, keypad: Keypad) -> list[Key]:
    """A keypad of seats shows every seat, so that each is always in the same spot."""
    narrator, chosen = Narrator.of(state), list(map(str, keypad.chosen))
    if all(type(each) is int for each in keypad.of):
        seats: Sequence[int] = keypad.of if keypad.name == "give" else sorted(state.players)
        return [
            Key(str(n), state.players[n].name, n in keypad.of, str(n) in chosen, state.players[n])
            for n in seats
        ]
    words = {each: narrator.value(keypad.name, each) for each in keypad.of}
    return [Key(str(each), label, True, str(each) in chosen) for each, label in words.items()]


def _tabs(live_turn: LiveTurn, here: Position, ticks: Ticks) -> list[Tab]:
    positions = [
        live_turn.position(index) for index, screen in enumerate(live_turn.screens) if not screen.card
    ]
    tabs = []
    for position in positions if len(positions) > 1 else []:
        current, unfinished = position.index == here.index, ticks.unfinished.get(position.screen.key)
        address = live_turn.address(unfinished.position if unfinished else position)
        # The ticks on the screen are counted under their pad, as they change.
        note = "" if current else _votes(live_turn, position, passed=position.index < here.index)
        tabs.append(Tab(position.screen.title, address, current, note, bool(unfinished) and not current))
    return tabs


def _votes(live_turn: LiveTurn, position: Position, passed: bool) -> str:
    if not isinstance(hands := position.prompt, ShowOfHands):
        return ""
    raised = hands.entered(live_turn.sent) or []
    return str(len(hands.voters if hands.takes_the_rest else raised)) if raised or passed else ""


def _alternatives(live_turn: LiveTurn, here: Position, ticks: Ticks) -> list[Tab]:
    entered, unfinished = here.screen.entered(live_turn.sent), ticks.unfinished.get(here.screen.key)
    notes = {name: str(value) if isinstance(value, int) else "✓" for name, value in entered.items()}
    alternatives = here.screen.alternatives.items() if len(here.screen.alternatives) > 1 else ()
    return [
        Tab(
            alternative.title,
            live_turn.address(replace(here, alternative=name)),
            name == here.alternative,
            notes.get(name, ""),
            unfinished is not None and name == unfinished.position.alternative != here.alternative,
        )
        for name, alternative in alternatives
    ]


def _card(state: State, seat: int) -> dict[str, Any]:
    player, narrator = state.players[seat], Narrator.of(state)
    return {
        "who": narrator.who(seat),
        "face": narrator.face(seat),
        "icon": terms.role_icon(player.role),
        "role": capfirst(narrator.role(player.role)),
        "text": cards.explain(player.role, state.variant, state.settings.of(state.variant)),
        "goal": cards.goal(player.role),
    }


def _back(live_turn: LiveTurn, here: Position, unsaved: bool) -> dict[str, Any]:
    if undone := live_turn.undone_by_stepping_back(here):
        undoes = unsaved or bool(live_turn.last_tap) or live_turn.resumed
        return {"undo_to": live_turn.at(undone), "undoes": undoes}
    return {"previous": live_turn.address(live_turn.position(here.index - 1))}
