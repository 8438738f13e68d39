"""What a scenario fixes instead of leaving it to the seed: initiative, faces and new codes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from dice import Faces, Key
from factions.rules.captives import questioning_key
from factions.rules.fights import defence_key
from factions.rules.order import against_key
from factions.rules.overrides import Overrides
from factions.rules.plan import Plan, order_keys
from factions.scenario.orders import NEW_CODE, kind_of
from factions.scenario.position import Position
from factions.scenario.register import Register
from gm.files.nodes import Node

Roll = tuple[Key, Node, Faces]


@dataclass(frozen=True)
class Fixed:
    overrides: Overrides
    #: Where the file gives the faces of each roll.
    places: Mapping[Key, str]


def read_fixed(scenario: Node, position: Position, plans: Mapping[str, Plan]) -> Fixed:
    orders = dict(_keyed_orders(scenario["factions"], plans))
    # Codes come first: a recruit may be a culprit or a captive in the turn he joins.
    codes = {key: position.new_code(node) for key, node in _new_codes(orders)}
    recruits = {code for key, code in codes.items() if kind_of(orders[key]) == "recruit"}
    position.give_names(scenario["names"], recruits)
    rolls = [roll for key, order in orders.items() for roll in _order_rolls(key, order, position.codes)]
    rolls += _questioning_rolls(scenario["questioning"], position.codes)
    initiative = _initiative(scenario["initiative"], position.factions)
    overrides = Overrides(initiative, {key: faces for key, _, faces in rolls}, codes, position.recruit_names)
    return Fixed(overrides, {key: node.place for key, node, _ in rolls})


def _keyed_orders(factions: Node, plans: Mapping[str, Plan]) -> Iterator[tuple[Key, Node]]:
    for name, faction in factions.pairs():
        keys = order_keys(name.label(), plans[name.label()].orders)
        yield from zip(keys, faction["orders"].items(), strict=True)


def _new_codes(orders: Mapping[Key, Node]) -> Iterator[tuple[Key, Node]]:
    nodes = ((key, order[field]) for key, order in orders.items() for field in NEW_CODE.values())
    return ((key, node) for key, node in nodes if node.given)


def _order_rolls(key: Key, order: Node, codes: Register) -> Iterator[Roll]:
    dice, defence = order["dice"], order["defence_dice"]
    if kind_of(order) == "inquest" and isinstance(dice.value, dict):
        for culprit, faces in _by_code(dice, codes):
            yield against_key(key, culprit), faces, faces.faces()
    elif dice.given:
        yield key, dice, dice.faces()
    if defence.given:
        yield defence_key(key), defence, defence.faces()


def _questioning_rolls(questioning: Node, codes: Register) -> Iterator[Roll]:
    for captive, face in _by_code(questioning, codes):
        yield questioning_key(captive), face, (face.face(),)


def _by_code(mapping: Node, codes: Register) -> Iterator[tuple[str, Node]]:
    """A code that nobody has is no error here: its roll just never happens."""
    seen = Register("code")
    for code, value in mapping.pairs():
        typed = seen.add(code)
        yield codes.find(code) or typed, value


def _initiative(node: Node, factions: Register) -> list[str] | None:
    if not node.given:
        return None
    seen, names = Register("faction"), []
    for entry in node.items():
        names.append(factions.known(entry))
        seen.add(entry)
    if missing := [name for name in factions if name not in names]:
        raise node.fault(f"every faction must be listed, but it lacks {', '.join(missing)}")
    return names
