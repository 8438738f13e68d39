"""Changes to a class table that come as JSON, put into the fields of the form that checks them."""

from collections.abc import Iterator
from typing import Any

from factions.class_table import LIMITS
from factions.class_words import NONE, class_named
from factions.limits import MAX_CLASSES
from factions.rules.classes import AUTHORS, KINDS, Class, ClassTable, with_authors_rules
from factions.web.fields import class_field
from factions.web.gm.class_rows import values_of
from factions.wording import terms
from gm.contract.rules import Json, Problem, Refused
from gm.web.forms.rules import JsonField

_NEW_ROW: Json = dict.fromkeys((*LIMITS, "defence")) | {"kinds": list(KINDS), "traits": []}


def row_fields(table: ClassTable, changes: Any, spare: Iterator[str]) -> dict[str, JsonField]:
    """Each class that is named gets the columns that are given. Null removes it."""
    _require(isinstance(changes, dict) and len(changes.keys() - table.keys()) <= MAX_CLASSES)
    keys = {name: class_named(name, [*table, *AUTHORS]) or name for name in changes}
    _require(len(set(keys.values())) == len(keys))
    usual = with_authors_rules({class_: {} for class_ in (*table, *keys.values())})
    fields: dict[str, JsonField] = {}
    for name, given in changes.items():
        class_ = keys[name]
        if class_ in table:
            stem, row = class_field(class_), values_of(class_, table[class_])
        else:
            _require(given is not None, name, code="unknown_field")
            stem = next(spare, "")
            _require(stem)
            row = _NEW_ROW | _as_fields(usual[class_]) | {"name": terms.class_name(class_)}
        row |= {"remove": True} if given is None else _as_fields(_checked(given, name))
        for column, value in row.items():
            path = (name,) if column in ("name", "remove") else (name, column)
            fields[f"{stem}_{column}"] = JsonField(path, value)
    return fields


def _checked(given: Any, name: Class) -> Json:
    _require(isinstance(given, dict), name)
    for column, value in given.items():
        _require(column in (*_NEW_ROW, "recruits", "removed"), name, column, code="unknown_field")
        _require(_fits(column, value), name, column)
    return {column: value for column, value in given.items() if column != "removed"}


def _fits(column: str, value: Any) -> bool:
    if column == "removed":
        return value is False
    if column == "recruits":
        return isinstance(value, dict) and all(type(face) is int and face >= 0 for face in value.values())
    if column in ("kinds", "traits"):
        return isinstance(value, list) and all(isinstance(each, str) for each in value)
    return value is None or type(value) is int


def _as_fields(row: Json) -> Json:
    fields = {column: list(value) if isinstance(value, tuple) else value for column, value in row.items()}
    if "recruits" in row:
        fields["recruits"] = ", ".join(f"{each} {face}" for each, face in row["recruits"].items()) or NONE
    return fields


def _require(holds: object, *path: str, code: str = "invalid") -> None:
    if not holds:
        raise Refused(Problem(code, path))
