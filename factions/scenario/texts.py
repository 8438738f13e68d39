"""A scenario's faction whose orders are its player's message."""

from dataclasses import fields

from factions.limits import MAX_KEPT
from factions.rules.view import view_of
from factions.rules.world import World
from factions.text.names import Leads, Names
from factions.text.reading import Reading, read
from gm.contract.limits import MAX_MESSAGE
from gm.files.nodes import Node


def read_message(faction: Node, name: str, world: World) -> Reading | None:
    """None if the faction has no `text`."""
    text, knows = faction["text"], faction["knows"]
    if not text.given:
        if knows.given:
            raise knows.fault("it is only for reading a text, and this faction has none")
        return None
    if faction["orders"].given:
        raise text.fault("a faction has orders or a text, not both")
    if not isinstance(text.value, str):
        raise text.expected("text in quotes")
    if len(text.value) > MAX_MESSAGE:
        raise text.fault(f"a text has at most {MAX_MESSAGE} characters")
    keys = [each.name for each in fields(Leads)]
    knows.allow(keys)
    leads = Leads(*([each.text() for each in knows[key].items(MAX_KEPT)] for key in keys))
    return read(text.value, Names(view_of(world, name), leads))
