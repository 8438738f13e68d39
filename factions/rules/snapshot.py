"""A world as versioned JSON."""

from dataclasses import replace

from pydantic import TypeAdapter

from factions.rules.world import World
from gm.contract.rules import Json

#: Format 1 lacks the `former` codes of characters and sponsors.
FORMAT = 2

_WORLD = TypeAdapter(World)
_KEYS = {"factions": "name", "characters": "code", "sponsors": "code", "notebooks": "id"}


def dump(world: World) -> Json:
    """The world after a turn. Crimes and leads only grow, so it holds those of that turn alone."""
    played = world.turn - 1
    crimes = [crime for crime in world.crimes if crime.turn == played]
    leads = [lead for lead in world.leads if lead.turn == played]
    data = _WORLD.dump_python(replace(world, crimes=crimes, leads=leads), mode="json")
    # Lists, because PostgreSQL does not keep the order of a JSON object's keys.
    return {"format": FORMAT, **data, **{part: list(data[part].values()) for part in _KEYS}}


def load(snapshot: Json, earlier: World | None = None) -> World:
    """The world of a snapshot; with the world before that turn, all its crimes and leads too."""
    if snapshot["format"] not in range(1, FORMAT + 1):
        raise ValueError(f"This snapshot has format {snapshot['format']}; only 1 to {FORMAT} can be read.")
    keyed = {part: {each[key]: each for each in snapshot[part]} for part, key in _KEYS.items()}
    world = _WORLD.validate_python(snapshot | keyed)
    if earlier:
        world.crimes[:0] = earlier.crimes
        world.leads[:0] = earlier.leads
    return world
