"""The GM's view at the end of a scenario's turn, as plain data."""

from collections.abc import Mapping
from typing import Any

from factions.rules.turn import Result
from factions.rules.world import Lead, World
from gm.contract.matching import fold

#: These leads are about a faction, whose name may well match somebody's code.
_ABOUT_A_FACTION = ("sponsor", "no_more_sponsors")


def summarise(before: World, result: Result) -> dict[str, Any]:
    world, ending = result.world, result.ending
    factions = world.factions
    crimes = world.crimes[len(before.crimes) :]
    return {
        "orders": _statuses(result),
        "coins": {name: faction.coins for name, faction in factions.items()},
        "sponsors": {name: world.sponsors_of(name) for name in factions},
        "free": {name: {each.code: each.class_ for each in world.free(name)} for name in factions},
        "dead": [crime.victim for crime in crimes if crime.offence == "murder"],
        "captives": {each.code: each.holder for each in world.characters.values() if each.holder},
        "notebooks": {n.id: {"faction": n.faction, "holder": n.carrier} for n in world.notebooks.values()},
        "learned": _learned(world),
        "out": [name for name, faction in factions.items() if faction.out],
        "new_factions": [name for name in factions if name not in before.factions],
        "over": ending is not None,
        "winners": list(ending.winners) if ending else [],
    }


def _statuses(result: Result) -> dict[str, list[str]]:
    """Each faction's outcomes as its orders were listed, and not as they came up (2.4)."""
    told = {
        each.during: each.data["status"] for each in result.events if each.code == "order" and each.during
    }
    statuses: dict[str, list[str]] = {name: [] for name in result.world.factions}
    for listed in sorted(told):
        statuses[listed.faction].append(told[listed])
    return statuses


def _learned(world: World) -> dict[str, list[dict[str, str]]]:
    codes = (*world.characters, *world.sponsors, *(crime.victim for crime in world.crimes))
    spellings = {fold(code): code for code in codes}
    learned: dict[str, list[dict[str, str]]] = {name: [] for name in world.factions}
    for lead in world.leads:
        learned[lead.faction].append(_lead(lead, spellings))
    return learned


def _lead(lead: Lead, spellings: Mapping[str, str]) -> dict[str, str]:
    # The engine keeps a code as the player typed it; the GM may see how it is really spelled.
    about = lead.about if lead.what in _ABOUT_A_FACTION else spellings.get(fold(lead.about), lead.about)
    grade = "false" if lead.lie else "confirmed" if lead.confirmed else "unconfirmed"
    return {"what": lead.what, "about": about, "value": lead.value, "grade": grade}
