"""From a scenario's TOML to typed rounds. Only its shape is judged here, and not what is legal."""

from dataclasses import dataclass
from typing import Any, get_args

from gm.contract.rules import Json
from gm.files.nodes import Node
from mafia.limits import MAX_LISTED, MAX_POINTS, MAX_QUIET_NIGHTS, MAX_ROUNDS
from mafia.rules.bazpors.roles import MAFIA_ACTIONS, NIGHT_ORDER
from mafia.rules.options import Input, Shape
from mafia.rules.roles import BAZPORS, LINE_UPS, SEATS, SPORT, Role, Variant, line_up, mixes
from mafia.rules.settings import KEYS, Points, Settings

#: The keys of a round, with the shape of each.
_ROUND: dict[Variant, dict[str, str | Shape]] = {
    SPORT: {
        "fouls": "seats",
        "disqualified": "seats",
        "nominations": "pairs",
        "votes": "tallies",
        "remove_all": "seats",
        "disqualified_after_vote": "seats",
        "shots": "aims",
        "don": "seat",
        "sheriff": "seat",
        "best_move": "seats",
    },
    BAZPORS: {
        "proceed": "flag",
        "special_vote": "tally",
        "disqualified": "seats",
        "accusations": "tally",
        "vote": "tally",
        "disqualified_after_vote": "seats",
        **{action.key: action.shape for action in NIGHT_ORDER},
    },
}


@dataclass(frozen=True)
class Scenario:
    variant: Variant
    roles: list[Role]
    settings: Json
    rounds: list[Json]
    best_player: int | None


def read(variant: Variant, data: Json) -> Scenario:
    """Raises BadFile if the file is not a scenario of this variant."""
    root = Node(data)
    root.allow(["game", "roles", "settings", "rounds", *(["best_player"] if variant == SPORT else [])])
    roles = _roles(variant, root.require("roles"))
    reader = _Reader(len(roles))
    rounds = [reader.round(variant, each) for each in root["rounds"].items(MAX_ROUNDS)]
    best = reader.seat(root["best_player"]) if root["best_player"].given else None
    settings = _settings(variant, root["settings"])
    return Scenario(variant, roles, settings | _mix(variant, roles, settings, root["roles"]), rounds, best)


def _roles(variant: Variant, node: Node) -> list[Role]:
    line_ups = LINE_UPS[variant]
    known = list(dict.fromkeys(role for each in line_ups.values() for role in each))
    roles = [each.choice(known) for each in node.items(MAX_LISTED)]
    if len(roles) not in line_ups:
        raise node.fault(f"{len(roles)} seats, but the game is for {' or '.join(map(str, SEATS[variant]))}")
    return roles


def _mix(variant: Variant, roles: list[Role], settings: Json, node: Node) -> Json:
    """The setting that deals these roles, which a file need not spell out."""
    allowed = mixes(variant, len(roles))
    if given := settings.get("short_table"):
        allowed = {line_up(variant, len(roles), given): given}
    for cards, short_table in allowed.items():
        if sorted(cards) == sorted(roles):
            return {"short_table": short_table} if variant == SPORT else {}
    wanted = "; or ".join(map(", ".join, allowed))
    raise node.fault(f"this mix is not allowed; {len(roles)} seats take, in any order: {wanted}")


def _settings(variant: Variant, node: Node) -> Json:
    node.allow(KEYS[variant])
    return {key: _setting(key, node[key]) for key in node.names()}


def _setting(key: str, node: Node) -> object:
    if key == "points":
        node.allow(list(Points.model_fields))
        return {name: _amount(node[name]) for name in node.names()}
    if key == "draw_after":
        return node.number(0, MAX_QUIET_NIGHTS)
    choices = get_args(Settings.model_fields[key].annotation)
    return node.choice(choices) if choices else node.flag()


def _amount(node: Node) -> float:
    if (
        isinstance(node.value, bool)
        or not isinstance(node.value, int | float)
        or not abs(node.value) <= MAX_POINTS
    ):
        raise node.expected(f"a number from -{MAX_POINTS} to {MAX_POINTS}")
    return node.value


@dataclass(frozen=True)
class _Reader:
    """One method for each shape in `_ROUND`."""

    size: int

    def round(self, variant: Variant, node: Node) -> Json:
        shapes = _ROUND[variant]
        for key in set(node.names()) & {"game", "roles", "settings", "best_player"}:
            raise node[key].fault("this key belongs above the first [[rounds]]")
        node.allow(shapes)
        if len(actions := [key for key in node.names() if key in MAFIA_ACTIONS]) > 1:
            raise node.fault(f"the mafia take one action a night, but it has {' and '.join(actions)}")
        return {key: self.value(shapes[key], node[key]) for key in node.names()}

    def value(self, shape: str | Shape, node: Node) -> Any:
        if isinstance(shape, str | Input):
            return getattr(self, shape.kind if isinstance(shape, Input) else shape)(node)
        node.allow(list(shape))
        return {name: self.value(part, node.require(name)) for name, part in shape.items()}

    def flag(self, node: Node) -> bool:
        return node.flag()

    def seat(self, node: Node) -> int:
        return node.number(1, self.size)

    def seats(self, node: Node) -> list[int]:
        return [self.seat(each) for each in node.items(MAX_LISTED)]

    def pairs(self, node: Node) -> list[list[int]]:
        for each in node.items(MAX_LISTED):
            if len(each.items()) != 2:
                raise each.fault("expected two seats, as in [speaker, nominee]")
        return [self.seats(each) for each in node.items()]

    def aims(self, node: Node) -> dict[int, int]:
        return {seat: self.seat(value) for seat, value in self._by_seat(node).items()}

    def tally(self, node: Node) -> dict[int, list[int]]:
        return {seat: self.seats(value) for seat, value in self._by_seat(node).items()}

    def tallies(self, node: Node) -> list[dict[int, list[int]]]:
        return [self.tally(each) for each in node.items(MAX_LISTED)]

    def role(self, node: Node) -> Role:
        roles: tuple[Role, ...] = get_args(Role)
        return node.choice(roles)

    def _by_seat(self, node: Node) -> dict[int, Node]:
        found = {}
        for key, value in node.pairs():
            text = key.text().strip()
            seat = self.seat(Node(int(text) if text.isdecimal() else text, key.place))
            if seat in found:
                raise key.fault(f"seat {seat} is listed twice")
            found[seat] = value
        return found
