"""A bot's faction, and the roster that it starts with."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from dice import Dice, Key
from factions.bot.growing import best_buy
from factions.bot.names import faction_names
from factions.limits import MAX_CHARACTERS, MAX_OF_A_CLASS
from factions.rules.classes import Class, open_to
from factions.rules.founding import Founding
from factions.rules.world import KINDS, Kind, Settings
from gm.contract.matching import find
from gm.contract.rules import Json


def found(
    settings: Settings, seat: int, others: Sequence[Json], dice: Dice, kind: Kind | None = None
) -> Founding:
    """`others` are the names and kinds of the factions so far. Unless told, it takes the rarest kind."""
    key = ("seat", seat)
    kinds = Counter(each["kind"] for each in others)
    # Police alone cannot play (1.1), so the first to found is never police.
    allowed = [each for each in KINDS if settings.can_found(each) and (others or each != "police")]
    rarest: Kind = min(dice.shuffled(key, allowed or KINDS), key=lambda each: kinds[each])
    kind = kind or rarest
    taken = [each["name"] for each in others]
    name = next(each for each in _names(settings, kind, dice, key) if not find(each, taken))
    roster = _buy(settings, kind, dice, key)
    cheapest = min(roster, key=lambda class_: settings.classes[class_].price, default=None)
    return Founding(name=name, kind=kind, roster=roster, carrier=cheapest if kind == "sect" else None)


def _names(settings: Settings, kind: Kind, dice: Dice, key: Key) -> Iterator[str]:
    names = faction_names(settings.language, kind)
    return (names.spell(dice.below((*key, "name", attempt), names.size)) for attempt in count())


def _buy(settings: Settings, kind: Kind, dice: Dice, key: Key) -> dict[Class, int]:
    table, coins = settings.classes, settings.coins(kind)
    bought, free = Counter[Class](), Counter(settings.free_recruits(kind))
    for _place in range(MAX_CHARACTERS - free.total()):
        affordable = (each for each in open_to(table, kind) if table[each].price <= coins)
        options = [each for each in affordable if bought[each] < MAX_OF_A_CLASS]
        wanted = best_buy(kind, table, bought + free, options, dice, key)
        if wanted is None:
            break
        bought[wanted] += 1
        coins -= table[wanted].price
    return dict(bought)
