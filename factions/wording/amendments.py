"""The numbers of rule 13.1, and how two sets of rules differ."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from factions.rules.amendments import listed_classes
from factions.rules.classes import Class, ClassTable, Stats, in_order
from factions.rules.world import Settings
from factions.wording import terms
from factions.wording.classes import COLUMNS, cells
from gm.wording.signs import arrow, comma, semicolon

NUMBERS = {
    "start_coins": gettext_lazy("Coins at the start"),
    "start_sponsors": gettext_lazy("Sponsors at the start"),
    "clan_coins": gettext_lazy("A clan's extra coins"),
    "squad_recruits": gettext_lazy("A squad's free recruits"),
    "sponsor_income": gettext_lazy("Coins from a sponsor each turn"),
    "loot": gettext_lazy("Coins from a robbery"),
    "notebook_dice": gettext_lazy("A notebook's dice in a robbery"),
    "captive_attack": gettext_lazy("A captive's dice for an attack"),
    "captive_neutralise": gettext_lazy("A captive's dice for neutralising a sponsor"),
    "captive_sponsors": gettext_lazy("A captive's dice for finding enemy sponsors"),
}
SQUAD_CLASS = gettext_lazy("Class of a squad's free recruits")
#: For the game's log.
ACTS = {
    "amended": gettext_lazy("The rules are amended from turn %(first)s."),
    "amendment_changed": gettext_lazy("The amendment for turn %(first)s was changed."),
    "amendment_withdrawn": gettext_lazy("The amendment for turn %(first)s was withdrawn."),
}


def differences(before: Settings, after: Settings) -> list[str]:
    """A line for each class and each number that differs."""
    lines = list(table_differences(before.classes, after.classes))
    for key, label in NUMBERS.items():
        if (old := getattr(before, key)) != (new := getattr(after, key)):
            lines.append(f"{label}: {_arrow(old, new)}")
    if before.squad_class != after.squad_class:
        lines.append(
            f"{SQUAD_CLASS}: {_arrow(*map(terms.class_name, (before.squad_class, after.squad_class)))}"
        )
    return lines


def table_differences(before: ClassTable, after: ClassTable) -> Iterator[str]:
    before, after = listed_classes(before), listed_classes(after)
    for class_ in in_order({*before, *after}):
        if told := _of_class(class_, before, after):
            yield f"{terms.class_name(class_)}: {told}"


def _of_class(class_: Class, before: ClassTable, after: ClassTable) -> str:
    if class_ not in after:
        return _("removed from the table")
    new = cells(after[class_])
    if class_ not in before:
        plain = cells(Stats(0, 0, 0, 0, 0))
        row = semicolon().join(
            f"{COLUMNS[each]}: {cell}" for each, cell in new.items() if cell != plain[each]
        )
        return _("a new class (%(row)s)") % {"row": row}
    old = cells(before[class_])
    changed = [f"{COLUMNS[each]} {_arrow(old[each], new[each])}" for each in new if old[each] != new[each]]
    return (semicolon() if any(comma() in each for each in changed) else comma()).join(changed)


def _arrow(old: object, new: object) -> str:
    return arrow(old, new, "\N{NO-BREAK SPACE}")
