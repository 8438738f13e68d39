"""Random rules of a GM's own (13), and random amendments to them."""

from dataclasses import replace

from factions.limits import NUMBERS
from factions.rules.amendments import Amendment, amendable, listed_classes
from factions.rules.classes import ANY, AUTHORS, KINDS, TRAITS, Stats
from factions.rules.world import Settings

#: With markup, digits, a comma, and the names of a form's own fields.
NAMES = (
    "Хакер",
    "Агент 007",
    "<b>spy</b>",
    "name",
    "kind",
    "Синигами, бог смерти",
    "جاسوس",
    "x" * 40,
    "50%s",
)


def random_row(rng, classes):
    def some(choices, chance):
        return tuple(each for each in choices if rng.random() < chance)

    return Stats(
        rng.choice((15, 25, 25, 40, 60, 90)),
        *(rng.choice((0, 1, 2, 4, 7)) for _skill in range(4)),
        kinds=some(KINDS, 0.8),
        recruits={each: rng.randint(1, 10) for each in some([*classes, ANY], 0.3)},
        defence=rng.choice((None, None, 0, 1, 5)),
        traits=some(TRAITS, 0.25),
    )


def random_numbers(rng):
    """Any may be 0 but the coins at the start."""
    usual = Settings()
    numbers = {key: rng.choice((0, 1, 2, 2)) * getattr(usual, key) // rng.randint(1, 2) for key in NUMBERS}
    return numbers | {"start_coins": rng.choice((120, 200, 260))}


def random_rules(rng, settings, keeping=()):
    """Every kind can be founded. The classes in `keeping` stay as `settings` has them."""
    classes = {*keeping, *rng.sample([*AUTHORS, *NAMES], rng.choice((1, 3, 8, 12)))}
    classes = sorted(classes)
    table = {
        each: settings.classes[each] if each in keeping else random_row(rng, classes) for each in classes
    }
    table[classes[0]] = replace(table[classes[0]], kinds=KINDS)
    return replace(settings, classes=table, squad_class=rng.choice(classes), **random_numbers(rng))


def random_amendment(rng, settings, turn, keeping=()):
    """It changes, adds and removes a class, whoever has it, as when the open turn has recruited one."""
    table = dict(listed_classes(settings.classes))
    if len(table) > 1 and (spare := [each for each in table if each not in keeping]):
        del table[rng.choice(spare)]
    for each in (rng.choice(list(table)), rng.choice(NAMES)):
        table[each] = random_row(rng, table)
    for each, stats in table.items():
        recruits = {wanted: face for wanted, face in stats.recruits.items() if wanted in (*table, ANY)}
        table[each] = replace(stats, recruits=recruits)
    rules = amendable(replace(settings, classes=table, **random_numbers(rng)))
    return Amendment(turn=turn, words=f"Since *turn* {turn}", rules=rules)
