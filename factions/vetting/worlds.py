"""What the rules and the rows take for granted of a world."""

from factions.class_table import LIMITS
from factions.rules import naming, snapshot
from factions.rules.classes import CLASSES
from factions.rules.world import Settings, World
from gm import limits
from gm.archive import schema
from gm.archive.faults import at, require
from gm.archive.references import among, once
from gm.contract import Json
from gm.matching import fold, texts_in

_MOST = {
    "characters": limits.MAX_FILE_CHARACTERS,
    "sponsors": limits.MAX_FILE_SPONSORS,
    "notebooks": limits.MAX_FILE_NOTEBOOKS,
    "crimes": limits.MAX_FILE_CRIMES,
    "leads": limits.MAX_FILE_LEADS,
}
#: What PostgreSQL's columns and indexes hold, in characters. The rules write nothing so long.
_LONGEST = {
    "factions": {"name": 500},
    "characters": {"code": 500, "name": 500},
    "sponsors": {"code": 500},
    "notebooks": {"id": 500},
    "leads": {"source": 32},
}


def check_settings(settings: Settings) -> None:
    for class_ in CLASSES:
        require(class_ in settings.classes, "missing", "classes", class_)
        stats = settings.classes[class_]
        for column, (low, high) in LIMITS.items():
            require(low <= getattr(stats, column) <= high, "bad_number", "classes", class_, column)
    for name in ("informers_from", "informers_every", "turn_limit"):
        turn = getattr(settings, name)
        require(turn is None or 1 <= turn <= limits.MAX_TURN, "bad_number", name)


def load(data: Json, earlier: World | None) -> World:
    require(not isinstance(data["format"], int) or data["format"] <= snapshot.FORMAT, "newer")
    world = snapshot.load(data, earlier)
    for part, most in _MOST.items():
        require(len(getattr(world, part)) <= most, "too_much", part, most=most)
    _check_lengths(data)
    with at("settings"):
        check_settings(world.settings)
    if earlier:
        among(world.factions, earlier.factions, "factions")
    _check_factions(world)
    _check_people(world)
    _check_evidence(world)
    return world


def _check_lengths(data: Json) -> None:
    for part, fields in _LONGEST.items():
        for place, each in enumerate(data.get(part, ())):
            for field, most in fields.items():
                require(len(each[field]) <= most, "too_much", part, place, field, most=most)


def _check_factions(world: World) -> None:
    once((faction.seat for faction in world.factions.values()), "factions")
    for place, faction in enumerate(world.factions.values()):
        require(faction.coins >= 0, "bad_number", "factions", place, "coins")
        among(world.characters, filter(None, [faction.receiver]), "factions", place, "receiver")
    among(world.factions, (sponsor.faction for sponsor in world.sponsors.values()), "sponsors")
    for place, notebook in enumerate(world.notebooks.values()):
        among(world.factions, [notebook.faction], "notebooks", place, "faction")
        if notebook.carrier is not None:
            members = [member.code for member in world.members(notebook.faction)]
            among(members, [notebook.carrier], "notebooks", place, "carrier")


def _check_people(world: World) -> None:
    once((character.name for character in world.characters.values()), "characters")
    for place, each in enumerate(world.characters.values()):
        require(fold(each.code), "missing", "characters", place, "code")
        among(world.factions, [each.faction], "characters", place, "faction")
        if each.holder is not None:
            among(world.factions, [each.holder], "characters", place, "holder")
            require(each.holder != each.faction, "mismatch", "characters", place, "holder", other="faction")


def _check_evidence(world: World) -> None:
    among(world.factions, (crime.loser for crime in world.crimes if crime.loser is not None), "crimes")
    among(world.factions, (lead.faction for lead in world.leads), "leads")
    require(not any(lead.lie and lead.confirmed for lead in world.leads), "mismatch", "leads", other="lie")
    for part in ("crimes", "leads"):
        require(all(0 <= each.turn < world.turn for each in getattr(world, part)), "bad_number", part)


def check_room(game: schema.Game, language: naming.Language) -> None:
    """The rules draw a name until they get one that is not in use, so plenty must be left."""
    snapshots = [turn.draft.snapshot for turn in game.turns if turn.draft]
    texts = set(map(fold, set(texts_in(snapshots))))
    most = naming.real_names(language).size // 2
    require(len(texts) <= most, "too_much", "turns", most=most)
    sects = naming.sect_names(language)
    used = sum(fold(sects.spell(number)) in texts for number in range(sects.size))
    require(used <= sects.size // 2, "too_much", "turns", most=sects.size // 2)
