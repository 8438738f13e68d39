"""Coins, and whom to spend them on."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import sqrt

from dice import Dice, Key
from factions.bot.hunting import KILL, sponsor_worth
from factions.bot.intel import Intel
from factions.bot.jobs import Group, Job, chance
from factions.rules.classes import Class, ClassTable, face_needed, in_order, recruitable
from factions.rules.world import Kind

#: What leaving a trail costs a robber, as a share of his price, for each rival who may follow it.
TRAIL_COST = 0.05
#: The most robberies, and recruits, in a turn. Under a cheap class table a roster would keep doubling.
MAX_PER_TURN = 12
#: How far a bot's taste in classes strays, so that no two play alike.
TASTE_SPREAD = 0.25
#: How much a roster needs each thing that a character can bring to it.
NEEDS = {
    "investigation": 2,
    "force": 1.2,
    "safe_force": 5.5,
    "sponsors": 1,
    "robbery": 2,
    "numbers": 1,
    "recruiting": 2,
}
#: With a notebook, to find a name is to kill without a fight.
WRITERS_NEEDS = {"investigation": 3, "safe_force": 1}


def jobs(intel: Intel, carriers: Sequence[str], dice: Dice) -> Iterator[Job]:
    view, sponsor = intel.view, sponsor_worth(intel)
    yield from _recruiting(intel, dice)
    yield Job({"do": "find_sponsors"}, lambda group: sponsor * intel.dice(group, "sponsors") / 10)
    if view.kind != "police":
        for carrier in dict.fromkeys(carriers):
            yield Job({"do": "rob", "notebook": True}, partial(_robbing, intel, carrier))
        # A robbery pays the same however many 10s it has, so each robber goes alone.
        yield from (
            Job({"do": "rob"}, partial(_robbing, intel, None)) for _member in view.free[:MAX_PER_TURN]
        )


def _robbing(intel: Intel, carrier: str | None, group: Group) -> float:
    size = intel.dice(group, "robbery")
    if not size or carrier not in (None, group[0].code) or len(group) > 1:
        return 0
    settings = intel.view.settings
    loot = settings.loot - TRAIL_COST * len(intel.view.rivals) * intel.table[group[0].class_].price
    return KILL * loot * chance(1, size + (settings.notebook_dice if carrier else 0), 1)


def _recruiting(intel: Intel, dice: Dice) -> Iterator[Job]:
    view, coins = intel.view, intel.view.coins
    roster = Counter(member.class_ for member in view.free)
    within_reach = {
        class_ for recruiter in roster for class_ in recruitable(intel.table, recruiter, view.kind)
    }
    # A faction that is nearly out cannot wait to save up.
    soon = min(len(view.free) - 1, 3) * view.settings.sponsor_income * len(view.sponsors)
    for _recruiter in view.free[:MAX_PER_TURN]:
        options = [class_ for class_ in within_reach if intel.table[class_].price <= coins + soon]
        wanted = best_buy(view.kind, intel.table, roster, options, dice, (view.name, len(view.roster)))
        if wanted is None or intel.table[wanted].price > coins:
            return
        coins -= intel.table[wanted].price
        roster[wanted] += 1
        yield Job({"do": "recruit", "class": wanted}, partial(_hiring, intel, wanted))


def _hiring(intel: Intel, wanted: Class, group: Group) -> float:
    needed = face_needed(intel.table, group[0].class_, wanted)
    return (11 - needed) / 10 * KILL * intel.average_price if needed else 0


def best_buy(
    kind: Kind, table: ClassTable, roster: Counter[Class], options: Iterable[Class], dice: Dice, key: Key
) -> Class | None:
    """Whoever adds most to the roster for his price. The more it has of a thing, the less it wants more."""
    strengths = {class_: _strengths(kind, table, class_) for class_ in table}
    needs = NEEDS | WRITERS_NEEDS if kind == "sect" else NEEDS
    has = {need: sum(strengths[class_][need] * number for class_, number in roster.items()) for need in NEEDS}

    def value(class_: Class) -> float:
        added = sum(
            needs[need] * (sqrt(has[need] + strength) - sqrt(has[need]))
            for need, strength in strengths[class_].items()
        )
        taste = 1 + TASTE_SPREAD * (dice.below((*key, class_), 201) / 100 - 1)
        return taste * added / table[class_].price

    return max(in_order(options), key=value, default=None)


def _strengths(kind: Kind, table: ClassTable, class_: Class) -> dict[str, float]:
    stats = table[class_]
    return {
        "investigation": stats.investigation,
        "force": stats.force * ("safe" not in stats.traits),
        "safe_force": stats.force * ("safe" in stats.traits and "support" not in stats.traits),
        "sponsors": stats.sponsors,
        "robbery": stats.robbery * (kind != "police"),
        "numbers": 1,
        "recruiting": len(recruitable(table, class_, kind)) / len(table),
    }
