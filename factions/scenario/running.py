"""Running a scenario, from its parsed file to the result."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from dice import Dice
from factions import KEY
from factions.rules import turn
from factions.rules.classes import ClassTable
from factions.rules.overrides import WrongFaces
from factions.rules.plan import Plan
from factions.rules.world import World
from factions.scenario.fixing import Fixed, read_fixed
from factions.scenario.orders import read_plan
from factions.scenario.position import SCENARIO_KEYS, TURN, Position
from factions.scenario.summary import summarise
from factions.scenario.texts import read_message
from factions.text.reading import Reading
from gm.files.nodes import Node
from gm.files.reading import BadFile


@dataclass(frozen=True)
class Adjudication:
    before: World
    result: turn.Result
    #: What `adjudicate --json` prints.
    summary: dict[str, Any]
    #: The places whose faces were ignored, because their roll never happened.
    unused: list[str]
    #: Of each faction that has a text in place of orders.
    readings: Mapping[str, Reading]


def adjudicate(data: dict[str, Any], table: ClassTable) -> Adjudication:
    """Play the scenario's turn, or raise BadFile. An order that breaks the rules is only rejected."""
    scenario = Node(data)
    if scenario["game"].given and scenario["game"].value != KEY:
        raise scenario["game"].expected(f'"{KEY}"')
    scenario.allow(SCENARIO_KEYS)
    dice = Dice(_seed(scenario["seed"]), [], TURN)
    position = Position(scenario, table)
    factions = {name.label(): faction for name, faction in scenario["factions"].pairs()}
    messages = ((name, read_message(faction, name, position.world)) for name, faction in factions.items())
    readings = {name: reading for name, reading in messages if reading}
    plans = {name: read_plan(faction["orders"], table) for name, faction in factions.items()}
    fixed = read_fixed(scenario, position, plans)
    plans |= {
        name: Plan.model_validate({"orders": each.orders} | each.settings) for name, each in readings.items()
    }
    position.invent_names(dice)
    result = _resolve(position.world, plans, dice, fixed)
    _check_recruits(result)
    summary = summarise(position.world, result) | (_read(readings) if readings else {})
    return Adjudication(position.world, result, summary, _unused(result, fixed), readings)


def _read(readings: Mapping[str, Reading]) -> dict[str, Any]:
    return {
        "read": {name: each.orders for name, each in readings.items()},
        "unread": {name: list(map(each.shown, each.unread)) for name, each in readings.items()},
    }


def _seed(node: Node) -> str:
    if isinstance(node.value, str):
        return node.value
    if isinstance(node.value, int | float) and not isinstance(node.value, bool) and abs(node.value) < 1e100:
        return str(node.value)
    if node.given:
        raise node.expected("text in quotes or a number")
    return ""


def _resolve(world: World, plans: Mapping[str, Plan], dice: Dice, fixed: Fixed) -> turn.Result:
    try:
        return turn.resolve(world, plans, dice, fixed.overrides)
    except WrongFaces as wrong:
        rolled = "1 die" if wrong.rolled == 1 else f"{wrong.rolled} dice"
        cause = f"the rules roll {rolled} here, bonuses included, but the file gives {wrong.given}"
        raise BadFile(f"{fixed.places[wrong.key]}: {cause}") from None


def _check_recruits(result: turn.Result) -> None:
    joined: set[str] = set()
    for event in result.events:
        if event.code == "recruited" and event.during:
            faction, place = event.during
            if (code := event.data["code"]) in joined:
                raise BadFile(f'factions.{faction}.orders[{place + 1}].code: another recruit got "{code}"')
            joined.add(code)


def _unused(result: turn.Result, fixed: Fixed) -> list[str]:
    rolled = {tuple(event.data["key"]) for event in result.events if event.code == "roll"}
    return [place for key, place in fixed.places.items() if key not in rolled]
