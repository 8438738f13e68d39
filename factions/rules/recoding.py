"""Orders that were written before the GM changed some of a faction's codes."""

from collections.abc import Mapping

from factions.rules.world import World
from gm.contract.matching import fold
from gm.contract.rules import Json


def new_codes(world: World, faction: str) -> dict[str, str]:
    """The current codes of a faction's people and captives, by their folded old codes."""
    known = (*world.members(faction), *world.captives(faction))
    return {fold(old): each.code for each in known for old in each.former}


def recoded(order: Json, codes: Mapping[str, str]) -> Json:
    """The order with current codes. `codes` maps each folded old code to its new one."""
    # A robbery's `notebook` is only a tick.
    keys = (key for key in ("to", "target", "notebook") if isinstance(order.get(key), str))
    named = {key: codes.get(fold(order[key]), order[key]) for key in keys}
    return order | named | {"by": [codes.get(fold(code), code) for code in order["by"]]}
