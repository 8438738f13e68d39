"""A scenario's orders. Their keys come from the engine's own shapes, so a new order needs nothing here."""

from typing import Any, Literal, get_args, get_origin

from factions.limits import MAX_ORDERS, MAX_PURSE
from factions.rules.classes import ClassTable
from factions.rules.plan import ORDERS, Plan
from factions.scenario.settings import read_class
from gm.files.nodes import Node

#: The key under which an order gives a code to whomever it brings into the game.
NEW_CODE = {"recruit": "code", "rob": "victim"}


def read_plan(orders: Node, table: ClassTable) -> Plan:
    """Only the shape is checked here: whether an order is legal is for the rules to say."""
    return Plan.model_validate({"orders": [_read_order(node, table) for node in orders.items(MAX_ORDERS)]})


def kind_of(order: Node) -> str:
    return order["do"].choice(list(ORDERS))


def _read_order(node: Node, table: ClassTable) -> dict[str, object]:
    do = kind_of(node)
    fields = {field.alias or name: field for name, field in ORDERS[do].model_fields.items()}
    node.allow([*fields, *_ruling_keys(do)])
    wanted = (key for key, field in fields.items() if field.is_required() or node[key].given)
    return {
        key: read_class(node[key], table)
        if key == "class"
        else _read_field(node[key], fields[key].annotation)
        for key in wanted
    }


def _ruling_keys(do: str) -> list[str]:
    """What a scenario may fix about an order, and a player may not."""
    keys = ["dice", "defence_dice"] if do == "attack" else ["dice"]
    return [*keys, NEW_CODE[do]] if do in NEW_CODE else keys


def _read_field(node: Node, annotation: Any) -> object:
    if annotation is bool:
        return node.flag()
    if annotation is int:
        return node.number(-MAX_PURSE, MAX_PURSE)
    if get_origin(annotation) is Literal:
        return node.choice(get_args(annotation))
    if get_origin(annotation) is tuple:
        return [each.text() for each in node.items()]
    return node.text()
