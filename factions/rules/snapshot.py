"""A world as versioned JSON."""

from dataclasses import replace

from pydantic import TypeAdapter

from factions.rules.world import WHEN_ABSENT, Settings, World
from gm.contract.rules import Json

#: Format 1 lacks the `former` codes of characters and sponsors. Formats 1 and 2 have a faction's guards'
#: `posts` in place of its `kept` orders.
FORMAT = 3

_WORLD = TypeAdapter(World)
_SETTINGS = TypeAdapter(Settings)
_KEYS = {"factions": "name", "characters": "code", "sponsors": "code", "notebooks": "id"}


def dump(world: World) -> Json:
    """The world after a turn. Crimes, leads and listings only grow, so it holds those of that turn alone."""
    played = world.turn - 1
    crimes = [crime for crime in world.crimes if crime.turn == played]
    leads = [lead for lead in world.leads if lead.turn == played]
    listings = [listing for listing in world.listings if listing.turn == played]
    # The GM's text is long, and no result depends on it.
    settings = replace(world.settings, rulebook_text="")
    data = _WORLD.dump_python(
        replace(world, settings=settings, crimes=crimes, leads=leads, listings=listings),
        mode="json",
        exclude=None if listings else {"listings"},
    )
    # Lists, because PostgreSQL does not keep the order of a JSON object's keys.
    return {"format": FORMAT, **data, **{part: list(data[part].values()) for part in _KEYS}}


def load(snapshot: Json, earlier: World | None = None) -> World:
    """The world of a snapshot; with the world before that turn, all its crimes and leads too."""
    if snapshot["format"] not in range(1, FORMAT + 1):
        raise ValueError(f"This snapshot has format {snapshot['format']}; only 1 to {FORMAT} can be read.")
    snapshot = upgraded(snapshot)
    keyed = {part: {each[key]: each for each in snapshot[part]} for part, key in _KEYS.items()}
    world = _WORLD.validate_python(snapshot | keyed)
    if earlier:
        world.crimes[:0] = earlier.crimes
        world.leads[:0] = earlier.leads
        world.listings[:0] = earlier.listings
    return world


def upgraded(data: Json) -> Json:
    """A snapshot in the current format. Loading and dumping it would hide keys that do not belong."""
    if data["format"] == 1:
        coded = {part: [{"former": []} | each for each in data[part]] for part in ("characters", "sponsors")}
        data = data | coded | {"format": 2}
    if data["format"] == 2:
        data = data | {"factions": list(map(_with_kept_orders, data["factions"])), "format": 3}
    return data | {"settings": _in_full(WHEN_ABSENT | data["settings"])}


def _in_full(settings: Json) -> Json:
    """Settings with the keys and the columns that came after they were stored."""
    full: Json = _SETTINGS.dump_python(_SETTINGS.validate_python(settings), mode="json")
    rows = {class_: row | settings["classes"][class_] for class_, row in full["classes"].items()}
    return full | settings | {"classes": rows}


def _with_kept_orders(faction: Json) -> Json:
    guard = {"do": "guard", "despite_losses": False}
    kept = [
        guard | {"by": post["guards"], "target": post["ward"] or "", "captives": post["ward"] is None}
        for post in faction.get("posts", ())
    ]
    return {"kept": kept} | {key: value for key, value in faction.items() if key != "posts"}
