"""What the moderator's screen shows at a stop."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils import timezone
from django.utils.text import capfirst

from mafia.rules.roles import SPORT
from mafia.rules.rulings import MINOR
from mafia.rules.state import Player, State
from mafia.web.live.asks import Hands, Row
from mafia.web.live.sitting import Place, Sitting
from mafia.web.live.ticks import COOKIE, Ticks
from mafia.wording import cards, terms
from mafia.wording.events import Narrator
from mafia.wording.refusals import word_problem


@dataclass(frozen=True)
class Key:
    value: str
    label: str
    enabled: bool
    chosen: bool
    #: Only what the whole table knows of him is shown.
    player: Player | None = None


@dataclass(frozen=True)
class Tab:
    title: str
    address: str
    current: bool
    #: What is entered there, in short.
    note: str = ""
    #: Its ticks cannot be entered as they are.
    unfinished: bool = False


def context(sitting: Sitting, here: Place, ticks: Ticks) -> dict[str, Any]:
    state, narrator, rows = sitting.state, Narrator.of(sitting.state), sitting.rows(here)
    waiting = ticks.waiting.get(here.stop.key)
    if unsaved := waiting if waiting and waiting.place.way == here.way else None:
        rows = [replace(row, chosen=unsaved.data.getlist(row.name)) for row in rows]
    fresh = not here.index or (sitting.resumed and not sitting.last_tap)
    return {
        **frame(sitting, here),
        "news": narrator.lines(sitting.news) if fresh and not here.stop.card else [],
        "tabs": _tabs(sitting, here, ticks),
        "ways": _ways(sitting, here, ticks),
        "rows": [(row, keys(state, row)) for row in rows],
        "basis": sitting.basis(here) if sitting.ticked(here) else "",
        "cookie": COOKIE + here.stop.key,
        "unfinished": word_problem(unsaved.problem) if unsaved and unsaved.problem else "",
        "hands": here.ask if isinstance(here.ask, Hands) else None,
        "card": _card(state, here.stop.card) if here.stop.card else None,
        "offences": worded(MINOR) if state.variant == SPORT and not state.night else [],
        **_back(sitting, here, bool(unsaved)),
    }


def worded(offences: Sequence[str]) -> list[tuple[str, str]]:
    return [(each, str(terms.OFFENCES[each])) for each in offences]


def frame(sitting: Sitting, here: Place) -> dict[str, Any]:
    """What the screens that he turns to in mid-phase share with the main one."""
    state, began = sitting.state, sitting.began
    elapsed = (
        (timezone.now() - began).total_seconds() if here.stop.seconds and _runs_at_once(sitting) else None
    )
    return {
        "game": sitting.game,
        "state": state,
        "stop": here.stop,
        "time": terms.word_time(state.day, state.night),
        "step": terms.STEPS.get(state.step, ""),
        "at": sitting.at(here),
        "address": sitting.address(here),
        "began": began.isoformat(),
        "elapsed": elapsed,
        "seconds_left": max(0, here.stop.seconds - int(elapsed or 0)),
    }


def _runs_at_once(sitting: Sitting) -> bool:
    """The timer does from the second speaker of a round. Before the first, there is news to announce."""
    names, number = sitting.game.phase_names, sitting.turn.number
    before = next(names[each] for each in range(number, -1, -1) if names[each] != names[number])
    return before.split()[0] == sitting.state.step


def keys(state: State, row: Row) -> list[Key]:
    """A pad of seats has them all, so that each is always in the same place."""
    narrator, chosen = Narrator.of(state), list(map(str, row.chosen))
    if all(type(each) is int for each in row.of):
        seats: Sequence[int] = row.of if row.name == "give" else sorted(state.players)
        return [
            Key(str(n), state.players[n].name, n in row.of, str(n) in chosen, state.players[n]) for n in seats
        ]
    words = {each: narrator.value(row.name, each) for each in row.of}
    return [Key(str(each), label, True, str(each) in chosen) for each, label in words.items()]


def _tabs(sitting: Sitting, here: Place, ticks: Ticks) -> list[Tab]:
    places = [sitting.place(index) for index, stop in enumerate(sitting.stops) if not stop.card]
    tabs = []
    for place in places if len(places) > 1 else []:
        current, unfinished = place.index == here.index, ticks.unfinished.get(place.stop.key)
        address = sitting.address(unfinished.place if unfinished else place)
        # The ticks on the screen are counted under their pad, as they change.
        note = "" if current else _votes(sitting, place, passed=place.index < here.index)
        tabs.append(Tab(place.stop.title, address, current, note, bool(unfinished) and not current))
    return tabs


def _votes(sitting: Sitting, place: Place, passed: bool) -> str:
    if not isinstance(hands := place.ask, Hands):
        return ""
    raised = hands.entered(sitting.sent) or []
    return str(len(hands.voters if hands.takes_the_rest else raised)) if raised or passed else ""


def _ways(sitting: Sitting, here: Place, ticks: Ticks) -> list[Tab]:
    entered, unfinished = here.stop.entered(sitting.sent), ticks.unfinished.get(here.stop.key)
    notes = {name: str(value) if isinstance(value, int) else "✓" for name, value in entered.items()}
    ways = here.stop.ways.items() if len(here.stop.ways) > 1 else ()
    return [
        Tab(
            way.title,
            sitting.address(replace(here, way=name)),
            name == here.way,
            notes.get(name, ""),
            unfinished is not None and name == unfinished.place.way != here.way,
        )
        for name, way in ways
    ]


def _card(state: State, seat: int) -> dict[str, Any]:
    player, narrator = state.players[seat], Narrator.of(state)
    return {
        "who": narrator.who(seat),
        "role": capfirst(narrator.role(player.role)),
        "text": cards.explain(player.role, state.variant, state.settings.of(state.variant)),
        "goal": cards.goal(player.role),
    }


def _back(sitting: Sitting, here: Place, unsaved: bool) -> dict[str, Any]:
    if undone := sitting.undone_by_stepping_back(here):
        undoes = unsaved or bool(sitting.last_tap) or sitting.resumed
        return {"undo_to": sitting.at(undone), "undoes": undoes}
    return {"previous": sitting.address(sitting.place(here.index - 1))}
