"""A given number of mixed, legal orders. Unlike a bot it reads the true world, so that its blows land."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random

from factions.rules.classes import pool
from factions.rules.plan import ORDERS
from factions.rules.world import Character, World
from gm.contract.rules import Json

#: Each faction goes round this list, and the next turn goes on from where it stopped.
MIX = (
    *("gather", "rob", "find_name", "recruit", "inquest", "attack", "guard"),
    *("find_faction", "find_sponsors", "inquest", "recruit", "find_enemy_sponsors", "neutralise"),
)
_INQUIRIES = ("gather", "find_name", "inquest", "find_faction", "find_enemy_sponsors")
_CHORES = ("rob", "guard", "find_sponsors")


def orders(world: World, faction: str, number: int, inquiring: bool = True) -> list[Json]:
    """Without `inquiring`, chores take the place of the orders that bring leads."""
    luck = Random(f"{faction} {world.turn}")
    start = (world.turn * number + 3 * world.factions[faction].seat) % len(MIX)
    kinds = [
        luck.choice(_CHORES) if do in _INQUIRIES and not inquiring else do
        for do in islice(cycle(MIX), start, start + number)
    ]
    # So that a long game does not run out of people to give orders to.
    if len(world.free(faction)) < 1.5 * number:
        kinds = ["recruit" if do in ("attack", "guard") else do for do in kinds]
    groups = _groups(world.free(faction), number)
    return [_order(world, faction, do, group, luck) for do, group in zip(kinds, groups, strict=True)]


def _groups(free: Sequence[Character], number: int) -> Iterator[list[Character]]:
    """Dealt class by class, so that each has a mixture."""
    ranked = sorted(free, key=lambda each: each.class_)
    return (ranked[place::number] for place in range(number))


def _order(world: World, faction: str, do: str, group: list[Character], luck: Random) -> Json:
    by, classes = [each.code for each in group], {each.class_ for each in group}
    stranger = luck.choice(
        [each for each in world.characters.values() if each.free and each.faction != faction]
    )
    rival = stranger.faction
    carriers = [book.carrier for book in world.notebooks.values() if book.carrier in by]
    skill = ORDERS[do].skill
    match do:
        case _ if skill and not pool(world.settings.classes, classes, skill):
            pass
        case "attack" if carriers and world.factions[faction].kind != "police":
            return {"do": "write", "by": carriers[:1], "name": stranger.name}
        case "attack" if classes != {"analyst"}:
            return {"do": do, "by": by, "target": stranger.code, "mode": luck.choice(["kill", "capture"])}
        case "recruit":
            return {"do": do, "by": by[:1], "class": group[0].class_}
        case "rob" if world.factions[faction].kind != "police":
            return {"do": do, "by": by}
        case "gather" | "find_sponsors":
            return {"do": do, "by": by}
        case "inquest":
            victims = [crime.victim for crime in world.crimes[-20:]]
            return {"do": do, "by": by, "target": luck.choice(victims or [stranger.code])}
        case "find_name" | "find_faction":
            return {"do": do, "by": by, "target": stranger.code}
        case "find_enemy_sponsors":
            return {"do": do, "by": by, "faction": rival}
        case "neutralise":
            return {"do": do, "by": by, "target": luck.choice(world.sponsors_of(rival) or [stranger.code])}
    return {"do": "guard", "by": by, "target": luck.choice(world.free(faction)).code}
