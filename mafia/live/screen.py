"""What the moderator's screen shows at a stop."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.http import QueryDict
from django.utils import timezone
from django.utils.text import capfirst

from gm.services import live
from mafia.live.asks import Hands, Row
from mafia.live.sitting import Place, Sitting
from mafia.rules.roles import SPORT
from mafia.rules.rulings import MINOR
from mafia.rules.table import Player, Table
from mafia.wording import cards, terms
from mafia.wording.events import Narrator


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


def context(sitting: Sitting, here: Place, typed: QueryDict | None = None) -> dict[str, Any]:
    """`typed` is what was ticked on a form that was refused."""
    table, narrator = sitting.table, Narrator.of(sitting.table)
    rows = here.ask.rows(sitting.sent) if here.ask else []
    if typed is not None:
        rows = [
            row if row.input == "button" else replace(row, chosen=typed.getlist(row.name)) for row in rows
        ]
    fresh = not here.index or (sitting.resumed and not sitting.last_tap)
    return {
        **frame(sitting, here),
        "news": narrator.lines(sitting.news) if fresh and not here.stop.card else [],
        "tabs": _tabs(sitting, here),
        "ways": _ways(sitting, here),
        "rows": [(row, keys(table, row)) for row in rows],
        "hands": here.ask if isinstance(here.ask, Hands) else None,
        "card": _card(table, here.stop.card) if here.stop.card else None,
        "offences": worded(MINOR) if table.variant == SPORT and not table.night else [],
        **_back(sitting, here),
    }


def worded(offences: Sequence[str]) -> list[tuple[str, str]]:
    return [(each, str(terms.OFFENCES[each])) for each in offences]


def frame(sitting: Sitting, here: Place) -> dict[str, Any]:
    """What the screens that he turns to in mid-phase share with the main one."""
    table, began = sitting.table, live.began_at(sitting.turn)
    elapsed = (
        (timezone.now() - began).total_seconds() if here.stop.seconds and _runs_at_once(sitting) else None
    )
    return {
        "game": sitting.game,
        "table": table,
        "stop": here.stop,
        "time": terms.word_time(table.day, table.night),
        "step": terms.STEPS.get(table.step, ""),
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
    return before.split()[0] == sitting.table.step


def keys(table: Table, row: Row) -> list[Key]:
    """A pad of seats has them all, so that each is always in the same place."""
    narrator, chosen = Narrator.of(table), list(map(str, row.chosen))
    if all(type(each) is int for each in row.of):
        seats: Sequence[int] = row.of if row.name == "give" else sorted(table.players)
        return [
            Key(str(n), table.players[n].name, n in row.of, str(n) in chosen, table.players[n]) for n in seats
        ]
    words = {each: narrator.role(each) if row.name == "role" else narrator.value("", each) for each in row.of}
    return [Key(str(each), label, True, str(each) in chosen) for each, label in words.items()]


def _tabs(sitting: Sitting, here: Place) -> list[Tab]:
    places = [sitting.place(index) for index, stop in enumerate(sitting.stops) if not stop.card]
    tabs = []
    for place in places if len(places) > 1 else []:
        counted = isinstance(place.ask, Hands) and (place.ask.entered(sitting.sent) or [])
        note = (
            str(len(counted)) if isinstance(counted, list) and (counted or place.index < here.index) else ""
        )
        tabs.append(Tab(place.stop.title, sitting.address(place), place.index == here.index, note))
    return tabs


def _ways(sitting: Sitting, here: Place) -> list[Tab]:
    entered = here.stop.entered(sitting.sent)
    notes = {name: str(value) if isinstance(value, int) else "✓" for name, value in entered.items()}
    ways = here.stop.ways.items() if len(here.stop.ways) > 1 else ()
    return [
        Tab(way.title, sitting.address(replace(here, way=name)), name == here.way, notes.get(name, ""))
        for name, way in ways
    ]


def _card(table: Table, seat: int) -> dict[str, Any]:
    player, narrator = table.players[seat], Narrator.of(table)
    return {
        "who": narrator.who(seat),
        "role": capfirst(narrator.role(player.role)),
        "text": cards.explain(player.role, table.variant, table.settings.of(table.variant)),
        "goal": cards.goal(player.role),
    }


def _back(sitting: Sitting, here: Place) -> dict[str, Any]:
    if undone := sitting.undone_by_stepping_back(here):
        return {"undo_to": sitting.at(undone), "undoes": bool(sitting.last_tap) or sitting.resumed}
    return {"previous": sitting.address(sitting.place(here.index - 1))}
