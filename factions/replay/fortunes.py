"""What each faction had, turn by turn."""

from collections import Counter
from typing import NamedTuple

from factions.replay.history import History
from factions.rules.world import World


class Fortune(NamedTuple):
    #: The living, its captive members among them.
    people: int
    coins: int
    sponsors: int


def fortunes_in(world: World) -> dict[str, Fortune]:
    people = Counter(each.faction for each in world.characters.values() if each.alive)
    sponsors = Counter(each.faction for each in world.sponsors.values() if not each.lost)
    return {name: Fortune(people[name], each.coins, sponsors[name]) for name, each in world.factions.items()}


def fortunes(history: History) -> dict[str, dict[int, Fortune]]:
    """By faction and turn, from the turn in which it appeared to the one in which it dropped out."""
    found: dict[str, dict[int, Fortune]] = {}
    for chapter in history.chapters:
        for name, fortune in fortunes_in(chapter.after).items():
            was = chapter.before.factions.get(name)
            if not (was and was.out):
                found.setdefault(name, {})[chapter.number] = fortune
    return found
