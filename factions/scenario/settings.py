"""The rules that a scenario is played by: its `rules` key, and the class table."""

from typing import Any

from factions.class_words import class_named
from factions.limits import NUMBERS
from factions.rules.classes import Class, ClassTable
from factions.rules.world import Settings
from gm.files.nodes import Node


def read_settings(rules: Node, table: ClassTable) -> Settings:
    rules.allow([*NUMBERS, "squad_class", "deals"])
    own: dict[str, Any] = {key: rules[key].number(*NUMBERS[key]) for key in NUMBERS if rules[key].given}
    if rules["squad_class"].given:
        own["squad_class"] = read_class(rules["squad_class"], table)
    if rules["deals"].given:
        own["deals"] = rules["deals"].flag()
    return Settings(classes=table, informers=False, **own)


def read_class(node: Node, table: ClassTable) -> Class:
    if isinstance(node.value, str) and (class_ := class_named(node.text(), table)):
        return class_
    raise node.expected(f"one of {', '.join(table)}")
