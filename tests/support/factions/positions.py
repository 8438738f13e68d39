"""Small positions for tests that take more than one turn or need a report."""

from collections.abc import Mapping, Sequence
from typing import Any

from dice import Dice, Key
from factions.rules import turn
from factions.rules.classes import Class
from factions.rules.overrides import Overrides
from factions.rules.plan import Plan
from factions.rules.report import report
from factions.rules.world import Character, Faction, Kind, Notebook, Settings, Sponsor, World
from tests.support.factions.house_table import HOUSE_TABLE

KINDS: Mapping[str, Kind] = {"Clan": "mafia", "Gang": "mafia", "Sect": "sect", "Squad": "police"}
CAST: Mapping[str, Class] = {
    "Kid": "gopokid",
    "Pup": "gopokid",
    "Intern": "supporter",
    "Clerk": "supporter",
    "Shade": "follower",
    "Crowbar": "bandit",
    "Granite": "fighter",
    "Shield": "fighter",
    "Lens": "analyst",
    "Owl": "analyst",
}


def position(
    settings: Settings | None = None,
    captives: Mapping[str, str] = {},
    carrier: str | None = None,
    sponsors: Mapping[str, str] = {},
    **rosters: str,
) -> World:
    """Turn 1. Each keyword is a faction and its codes; Kid's real name is "Real Kid"."""
    world = World(settings or Settings(classes=HOUSE_TABLE, informers_from=10, informers_every=2), turn=1)
    for seat, (name, codes) in enumerate(rosters.items(), 1):
        world.factions[name] = Faction(name, seat, KINDS[name])
        for code in codes.split():
            world.characters[code] = Character(code, f"Real {code}", name, CAST[code], captives.get(code))
    world.sponsors = {code: Sponsor(code, name) for code, name in sponsors.items()}
    if carrier:
        world.notebooks["Black"] = Notebook("Black", world.characters[carrier].faction, carrier)
    return world


def order(do: str, by: str = "", **rest: Any) -> dict[str, Any]:
    return {"do": do, "by": by.split(), **rest}


def play(
    world: World,
    faces: Mapping[Key, Sequence[int]] = {},
    secret: str = "secret",
    initiative: Sequence[str] | None = None,
    winners: Sequence[str] | None = None,
    **orders: list[dict[str, Any]],
) -> turn.Result:
    """One turn. Each keyword is a faction and its orders; the other factions send nothing."""
    plans = {name: Plan.model_validate({"orders": listed}) for name, listed in orders.items()}
    overrides = Overrides(initiative, {key: tuple(fixed) for key, fixed in faces.items()}, winners=winners)
    return turn.resolve(world, plans, Dice(secret, [], world.turn), overrides)


def told(result: turn.Result, faction: str, code: str) -> list[dict[str, Any]]:
    """The data of each event of one kind in a faction's report."""
    return [each["data"] for each in report(result.events, faction) if each["code"] == code]


def noted(result: turn.Result, code: str) -> list[dict[str, Any]]:
    """The data of each event of one kind in the GM's log."""
    return [event.data for event in result.events if event.code == code]
