"""Reading the rows of the form as a class table."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from factions.class_cells import read_cell
from factions.class_table import LIMITS, is_free_name
from factions.class_words import class_named
from factions.rules.classes import ANY, AUTHORS, KINDS, TRAITS, Class, ClassTable, Stats, with_authors_rules
from factions.web.gm.class_rows import ClassRow
from factions.wording import terms
from factions.wording.classes import word_table_fault
from gm.contract.matching import look_alike, tidy
from gm.files.reading import BadFile
from gm.files.rows import Row


def table_in_rows(rows: Sequence[ClassRow], known: Collection[Class]) -> ClassTable | None:
    """None if a row has a fault, which its field is then given. `known` classes keep their spelling."""
    kept = _named([row for row in rows if not (row.is_blank or row.cleaned("remove"))], known)
    # A class may still be named in another's `recruits` as it was before it was renamed or removed.
    now: dict[Class, Class | None] = {row.class_: None for row in rows if row.class_}
    now |= {row.class_: class_ for class_, row in kept.items() if row.class_}
    now |= {class_: class_ for class_ in (*kept, ANY)}
    given = {each: _given(row, rows.index(row) + 1, now) for each, row in kept.items()}
    if any(row.has_errors or any(cell.errors for cell in row.cells) for row in rows):
        return None
    return {class_: Stats(**row) for class_, row in with_authors_rules(given).items()}


def _named(rows: Sequence[ClassRow], known: Collection[Class]) -> dict[Class, ClassRow]:
    found: dict[Class, ClassRow] = {}
    for row in (row for row in rows if not row["name"].errors):
        name = tidy(row.cleaned("name"))
        class_ = class_named(name, [*known, *AUTHORS]) or name
        if not name:
            row.refuse("name", _("Give the class a name."))
        elif class_ not in AUTHORS and not is_free_name(class_):
            row.refuse("name", _("A class cannot be called “%(name)s”.") % {"name": name})
        elif twin := look_alike(class_, found):
            row.refuse("name", _("The table already has “%(name)s”.") % {"name": terms.class_name(twin)})
        else:
            found[class_] = row
    return found


def _given(row: ClassRow, number: int, now: Mapping[Class, Class | None]) -> dict[str, Any]:
    for column in LIMITS:
        if row.cleaned(column) is None and not row[column].errors:
            row.refuse(column, row[column].field.error_messages["required"], "required")
    given = {column: row.cleaned(column) for column in (*LIMITS, "defence")} | {
        "kinds": tuple(each for each in KINDS if each in (row.cleaned("kinds") or ())),
        "recruits": _recruits(row, number, now),
        "traits": tuple(each for each in TRAITS if each in (row.cleaned("traits") or ())),
    }
    if row.class_ or row.cleaned("recruits"):
        return given
    # One of the author's classes that is added by name alone gets his rules (13.2).
    return {
        column: value for column, value in given.items() if column == "kinds" or value not in (None, (), {})
    }


def _recruits(row: ClassRow, number: int, now: Mapping[Class, Class | None]) -> dict[Class, int]:
    try:
        named = read_cell(Row(number, []), "recruits", row.cleaned("recruits") or "", now.keys() - {ANY})
    except BadFile as fault:
        row.refuse("recruits", word_table_fault(fault))
        return {}
    return {new: face for old, face in named.items() if (new := now[old])}
