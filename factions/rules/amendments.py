"""Amendments (13.3). A game's stored settings are the rules that it began with, and a list of these."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from factions.limits import MAX_AMENDMENTS, NUMBERS
from factions.rules.classes import ClassTable
from factions.rules.shapes import Shape
from factions.rules.world import Settings
from gm.contract.limits import LARGEST, MAX_PROSE
from gm.contract.rules import Json

KEY = "amendments"
#: The settings that the first roster fixes, so that only an amendment changes them.
AMENDABLE = (*NUMBERS, "squad_class", "classes")

_SETTINGS = TypeAdapter(Settings)


class Amendment(Shape):
    #: The first turn that is played under it.
    turn: int = Field(ge=1, le=LARGEST)
    words: str = Field(max_length=MAX_PROSE)
    #: The settings that it changes. The class table is given whole.
    rules: dict[str, Any]

    def applied(self, before: Settings) -> Settings:
        read = _SETTINGS.validate_python(self.rules)
        after = replace(before, **{key: getattr(read, key) for key in AMENDABLE if key in self.rules})
        # Whoever has a class is a secret, and an open turn may yet recruit it, so every old row stays.
        gone = {each: replace(stats, kinds=(), removed=True) for each, stats in before.classes.items()}
        return replace(after, classes={**gone, **after.classes})


_LIST: TypeAdapter[list[Amendment]] = TypeAdapter(
    Annotated[list[Amendment], Field(max_length=MAX_AMENDMENTS)]
)


def amendments_in(stored: Json) -> list[Amendment]:
    return _LIST.validate_python(stored.get(KEY, []))


def with_amendments(stored: Json, amendments: Sequence[Amendment]) -> Json:
    others = {key: value for key, value in stored.items() if key != KEY}
    return others | {KEY: [each.model_dump(mode="json") for each in amendments]} if amendments else others


def in_force(first: Settings, stored: Json, turn: int) -> Settings:
    """The rules of that turn, given those that the game began with."""
    settings = first
    for amendment in amendments_in(stored):
        if amendment.turn <= turn:
            settings = amendment.applied(settings)
    return settings


def listed_classes(table: ClassTable) -> ClassTable:
    """The table as the GM has it: without the classes that he removed."""
    return {class_: stats for class_, stats in table.items() if not stats.removed}


def amendable(settings: Settings) -> Json:
    """The part of the settings that an amendment can change, as it is stored."""
    listed = replace(settings, classes=listed_classes(settings.classes))
    part: Json = _SETTINGS.dump_python(listed, mode="json", include=set(AMENDABLE))
    return part
