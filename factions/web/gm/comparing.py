"""The figures by which the GM's overview compares the factions."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from factions.rules.world import Faction, Lead, World
from gm.contract.matching import fold


class Figures(NamedTuple):
    faction: Faction
    free: int
    #: Its own people whom others hold.
    held: int
    dead: int
    income: int
    notebooks: list[str]
    captives: int
    leads: int
    lies: int


def compare(world: World) -> list[Figures]:
    """Those that are still playing come first."""
    people = world.characters.values()
    free = Counter(each.faction for each in people if each.free)
    held = Counter(each.faction for each in people if each.holder)
    dead = Counter(each.faction for each in people if not each.alive)
    captives = Counter(each.holder for each in people)
    told = distinct(world.leads)
    leads = Counter(lead.faction for lead in told)
    lies = Counter(lead.faction for lead in told if lead.lie)
    return [
        Figures(
            faction,
            free[name],
            held[name],
            dead[name],
            income=0 if faction.out else len(world.sponsors_of(name)) * world.settings.sponsor_income,
            notebooks=[each.id for each in world.notebooks.values() if each.faction == name],
            captives=captives[name],
            leads=leads[name],
            lies=lies[name],
        )
        for name, faction in sorted(world.factions.items(), key=lambda pair: pair[1].out)
    ]


def distinct(leads: Iterable[Lead]) -> list[Lead]:
    """Each claim once for a faction, confirmed if it ever was."""
    ranked = sorted(leads, key=lambda lead: (lead.faction, lead.confirmed))
    return list(
        {(each.faction, each.what, fold(each.about), fold(each.value)): each for each in ranked}.values()
    )
