"""A class's row in words. A table that is written in them reads back as the same table."""

from collections.abc import Collection, Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from factions.rules.classes import ANY, KINDS, SKILLS, Class, ClassTable, Kind, Stats, in_order, recruitable
from factions.wording import terms
from gm.files.reading import BadFile
from gm.wording.files import word_bad_file
from gm.wording.signs import listed

COLUMNS = {
    "class": gettext_lazy("class"),
    "price": gettext_lazy("price"),
    **terms.SKILLS,
    "kinds": pgettext_lazy("class table", "kinds"),
    "recruits": gettext_lazy("recruits"),
    "defence": pgettext_lazy("class table", "defence"),
    "traits": pgettext_lazy("class table", "traits"),
}
KIND_WORDS = {
    "sect": pgettext_lazy("class table", "sect"),
    "mafia": pgettext_lazy("class table", "mafia"),
    "police": pgettext_lazy("class table", "police"),
}
TRAITS = {
    "safe": pgettext_lazy("class table", "safe"),
    "support": pgettext_lazy("class table", "support"),
    "killer": pgettext_lazy("class table", "killer"),
}
TRAIT_HINTS = {
    "safe": gettext_lazy("takes no hit when attacking"),
    "support": gettext_lazy("cannot attack alone"),
    "killer": gettext_lazy("alone takes no prisoners"),
}


def cells(stats: Stats) -> dict[str, str]:
    """Every column but the name."""
    none = pgettext("class table", "none")
    names = {class_: terms.class_name(class_) for class_ in stats.recruits} | {
        ANY: pgettext("class table", "any")
    }
    kinds = listed(KIND_WORDS[kind] for kind in stats.kinds)
    return {column: str(getattr(stats, column)) for column in ("price", *SKILLS)} | {
        "kinds": pgettext("class table", "all") if set(stats.kinds) == set(KINDS) else kinds or none,
        "recruits": listed(f"{names[each]} {stats.recruits[each]}" for each in in_order(stats.recruits))
        or none,
        "defence": str(terms.SKILLS["force"] if stats.defence is None else stats.defence),
        "traits": listed(TRAITS[trait] for trait in stats.traits) or none,
    }


def recruits(table: ClassTable, recruiter: Class, kind: Kind | None = None) -> str:
    """Whom the class recruits for a faction of this kind, or of any; empty if nobody."""
    faces = {
        class_: face
        for each in ([kind] if kind else KINDS)
        for class_, face in recruitable(table, recruiter, each).items()
    }
    usual = table[recruiter].recruits.get(ANY)
    named = [f"{terms.class_name(each)} {faces[each]}+" for each in in_order(faces) if faces[each] != usual]
    return listed([*named, _("any class") + f" {usual}+"] if usual in faces.values() else named)


def peculiarities(stats: Stats) -> list[str]:
    """What sets the class apart in a fight."""
    defence = (
        [] if stats.defence is None else [_("defends with %(dice)s") % {"dice": terms.dice(stats.defence)}]
    )
    return [*defence, *(str(TRAIT_HINTS[trait]) for trait in stats.traits)]


def restriction(kinds: Collection[Kind]) -> str:
    """Who may have the class; empty if everybody may."""
    if not kinds:
        return _("closed to new recruits")
    if set(kinds) == set(KINDS):
        return ""
    return _("only for: %(kinds)s") % {"kinds": listed(KIND_WORDS[kind] for kind in kinds)}


def people(roster: Mapping[Class, int]) -> str:
    return listed(f"{terms.class_name(each)} × {roster[each]}" for each in in_order(roster))


def word_table_fault(fault: BadFile) -> str:
    """With the table's own terms in the reader's language."""
    words = COLUMNS | KIND_WORDS | TRAITS | {"none": pgettext("class table", "none")}
    named = (part for part in ("terms", "choices", "none") if part in fault.parts)
    parts = {part: listed(words[key] for key in str(fault.parts[part]).split(", ")) for part in named}
    return word_bad_file(fault, **parts, name=terms.class_name(str(fault.parts.get("name", ""))))
