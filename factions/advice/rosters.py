"""A first roster that can do everything, under any class table."""

from collections import Counter
from collections.abc import Mapping

from factions.rules.classes import SKILLS, Class, Kind, Skill, open_to, pool
from factions.rules.world import Settings

#: Where informers give away no crowd, the size past which a roster is a chore for a newcomer.
HANDFUL = 8


def skills_of(kind: Kind) -> list[Skill]:
    """Police cannot rob (3.3)."""
    return [skill for skill in SKILLS if (kind, skill) != ("police", "robbery")]


def lacking(settings: Settings, kind: Kind, bought: Mapping[Class, int]) -> list[Skill]:
    """The skills in which a faction that buys these has no dice."""
    people = Counter(bought) + Counter(settings.free_recruits(kind))
    return [skill for skill in skills_of(kind) if not pool(settings.classes, people, skill)]


def all_round(settings: Settings, kind: Kind, chosen: Mapping[Class, int]) -> dict[Class, int]:
    """Whom to buy: the `chosen` and more, unless it is illegal to have them or they would cost it a skill."""
    afresh = _completed(settings, kind, Counter())
    if not chosen.keys() <= set(open_to(settings.classes, kind)) or _coins_left(settings, kind, chosen) < 0:
        return afresh
    kept = _completed(settings, kind, Counter(chosen))
    return min(kept, afresh, key=lambda roster: len(lacking(settings, kind, roster)))


def carrier(settings: Settings, roster: Mapping[Class, int]) -> Class | None:
    """One who can rob with the notebook (2.1), and is least missed in an inquiry while he writes."""
    table = settings.classes
    return min(roster, key=lambda each: (not table[each].robbery, table[each].investigation), default=None)


def _coins_left(settings: Settings, kind: Kind, bought: Mapping[Class, int]) -> int:
    return settings.coins(kind) - sum(settings.classes[each].price * bought[each] for each in bought)


def _completed(settings: Settings, kind: Kind, chosen: Counter[Class]) -> dict[Class, int]:
    bought, free = _covered(settings, kind, chosen), Counter(settings.free_recruits(kind))
    for places in range(min(settings.informers_crowd or HANDFUL, HANDFUL) - (bought + free).total(), 0, -1):
        if not (
            best := _best_buy(settings, kind, bought + free, _coins_left(settings, kind, bought), places)
        ):
            break
        bought[best] += 1
    return dict(bought)


def _covered(settings: Settings, kind: Kind, chosen: Counter[Class]) -> Counter[Class]:
    """The cheapest way to dice in as many skills as can be paid for."""
    ways = {tuple(lacking(settings, kind, chosen)): chosen}
    for class_ in open_to(settings.classes, kind):
        for way in [each + Counter([class_]) for each in ways.values()]:
            lacks, left = tuple(lacking(settings, kind, way)), _coins_left(settings, kind, way)
            if left > (_coins_left(settings, kind, ways[lacks]) if lacks in ways else -1):
                ways[lacks] = way
    return ways[min(ways, key=len)]


def _best_buy(
    settings: Settings, kind: Kind, people: Counter[Class], coins: int, places: int
) -> Class | None:
    """Whoever adds most for his price to the skills in which the roster is weakest."""
    table, options = settings.classes, open_to(settings.classes, kind)
    # A die counts for less the more of them the roster has, and the more a single character can bring.
    measure = {
        skill: pool(table, people.elements(), skill) + max(getattr(each, skill) for each in table.values())
        for skill in skills_of(kind)
    }

    def value(class_: Class) -> float:
        added: float = sum(getattr(table[class_], skill) / dice for skill, dice in measure.items() if dice)
        # With more coins than places to spend them on, it is no use to be cheap.
        return added / max(table[class_].price, coins / places)

    return max((each for each in options if table[each].price <= coins), key=value, default=None)
