"""What each faction had, turn by turn."""

from collections import Counter
from typing import NamedTuple

from factions.replay.history import History
from factions.rules.world import World


class Totals(NamedTuple):
    #: The living, its captive members among them.
    people: int
    coins: int
    sponsors: int


def totals_in(world: World) -> dict[str, Totals]:
    people = Counter(each.faction for each in world.characters.values() if each.alive)
    sponsors = Counter(each.faction for each in world.sponsors.values() if not each.lost)
    return {name: Totals(people[name], each.coins, sponsors[name]) for name, each in world.factions.items()}


def totals_by_turn(history: History) -> dict[str, dict[int, Totals]]:
    """Each faction's totals by turn, from the turn in which it appeared to that in which it dropped out."""
    found: dict[str, dict[int, Totals]] = {}
    for record in history.records:
        for name, its in totals_in(record.after).items():
            was = record.before.factions.get(name)
            if not (was and was.out):
                found.setdefault(name, {})[record.number] = its
    return found
