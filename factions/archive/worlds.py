"""What the rules and the rows take for granted of a world."""

from collections.abc import Sequence

from dice import SIDES
from factions.class_table import LIMITS, is_free_name
from factions.limits import (
    MAX_CHARACTERS,
    MAX_CLASSES,
    MAX_DICE,
    MAX_ORDERS,
    MAX_RULEBOOK_TEXT,
    MAX_TURN,
    NUMBERS,
)
from factions.rules import amendments, snapshot
from factions.rules.classes import ANY, AUTHORS, ClassTable
from factions.rules.game import DeathNote
from factions.rules.plan import ORDER
from factions.rules.rulings.own_names import ChangeList
from factions.rules.world import Settings, World
from gm.archive import batches
from gm.archive.errors import at, require
from gm.archive.references import among, once
from gm.contract.matching import fold
from gm.contract.rules import Json

_RULES = DeathNote()
#: What its column holds, in characters.
_LONGEST_SOURCE = 32


def check_stored(stored: Json) -> None:
    """A game's settings as it keeps them, under each of its amendments."""
    settings, last = _RULES.opening(stored, "en").settings, 0
    check_settings(settings)
    with at(amendments.KEY):
        for place, amendment in enumerate(amendments.amendments_in(stored)):
            require(last < amendment.turn, "bad_number", place, "turn")
            with at(place, "rules"):
                among(amendments.AMENDABLE, amendment.rules)
                settings, last = amendment.applied(settings), amendment.turn
                check_settings(settings)


def check_settings(settings: Settings) -> None:
    with at("classes"):
        _check_table(settings.classes)
    for name, (low, high) in NUMBERS.items():
        require(low <= getattr(settings, name) <= high, "bad_number", name)
    require(
        len(settings.rulebook_text) <= MAX_RULEBOOK_TEXT, "too_much", "rulebook_text", most=MAX_RULEBOOK_TEXT
    )
    for name in ("informers_from", "informers_every", "turn_limit"):
        turn = getattr(settings, name)
        require(turn is None or 1 <= turn <= MAX_TURN, "bad_number", name)
    crowd = settings.informers_crowd
    require(crowd is None or 1 <= crowd <= MAX_CHARACTERS, "bad_number", "informers_crowd")


def _check_table(table: ClassTable) -> None:
    listed = amendments.listed_classes(table)
    require(listed, "missing")
    require(len(listed) <= MAX_CLASSES, "too_much", most=MAX_CLASSES)
    once(map(fold, table))
    for class_, stats in table.items():
        require(class_ in AUTHORS or is_free_name(class_), "mismatch", class_, other="class")
        for column, (low, high) in LIMITS.items():
            require(low <= getattr(stats, column) <= high, "bad_number", class_, column)
        require(0 <= stats.defence_dice <= MAX_DICE, "bad_number", class_, "defence")
        among([*table, ANY], stats.recruits, class_, "recruits")
        require(all(1 <= face <= SIDES for face in stats.recruits.values()), "bad_number", class_, "recruits")


def load(data: Json, earlier: World | None) -> World:
    """Check and load a snapshot, which has the crimes and leads of its own turn alone."""
    require(not isinstance(data["format"], int) or data["format"] <= snapshot.FORMAT, "newer")
    batches.check_snapshot(_RULES, data)
    world = snapshot.load(data)
    with at("settings"):
        check_settings(world.settings)
    for was in earlier.factions.values() if earlier else ():
        among(world.factions, [was.name], "factions")
        now = world.factions[was.name]
        same = (now.seat, now.kind, now.npc) == (was.seat, was.kind, was.npc)
        require(same, "mismatch", "factions", was.name, other="turns")
    _check_factions(world)
    _check_people(world)
    _check_evidence(world)
    return world


def _check_factions(world: World) -> None:
    once((faction.seat for faction in world.factions.values()), "factions")
    for place, faction in enumerate(world.factions.values()):
        require(faction.coins >= 0, "bad_number", "factions", place, "coins")
        among(world.characters, filter(None, [faction.receiver]), "factions", place, "receiver")
        with at("factions", place, "kept"):
            _check_kept(faction.kept)
    among(world.factions, (sponsor.faction for sponsor in world.sponsors.values()), "sponsors")
    for place, notebook in enumerate(world.notebooks.values()):
        among(world.factions, [notebook.faction], "notebooks", place, "faction")
        if notebook.carrier is not None:
            carrier = world.characters.get(notebook.carrier)
            members = [carrier.code] if carrier and carrier.faction == notebook.faction else []
            among(members, [notebook.carrier], "notebooks", place, "carrier")


def _check_kept(orders: Sequence[Json]) -> None:
    """Each must be spelled out as the rules keep it."""
    require(len(orders) <= MAX_ORDERS, "too_much", most=MAX_ORDERS)
    for place, stored in enumerate(orders):
        with at(place):
            order = ORDER.validate_python(stored).lasting()
            require(order and order.model_dump(mode="json") == stored, "mismatch", other="do")


def _check_people(world: World) -> None:
    once((character.name for character in world.characters.values()), "characters")
    for place, each in enumerate(world.characters.values()):
        require(fold(each.code), "missing", "characters", place, "code")
        among(world.factions, [each.faction], "characters", place, "faction")
        among(world.settings.classes, [each.class_], "characters", place, "class_")
        if each.holder is not None:
            among(world.factions, [each.holder], "characters", place, "holder")
            require(each.holder != each.faction, "mismatch", "characters", place, "holder", other="faction")


def _check_evidence(world: World) -> None:
    among(world.factions, (crime.loser for crime in world.crimes if crime.loser is not None), "crimes")
    among(world.factions, (lead.faction for lead in world.leads), "leads")
    require(not any(lead.lie and lead.confirmed for lead in world.leads), "mismatch", "leads", other="lie")
    for place, listing in enumerate(world.listings):
        with at("listings", place):
            ChangeList(sort=listing.sort, added=listing.added, struck=listing.struck)
        require(all(map(fold, listing.added)), "missing", "listings", place, "added")
    for part in ("crimes", "leads", "listings"):
        require(all(0 <= each.turn < world.turn for each in getattr(world, part)), "bad_number", part)
    for place, lead in enumerate(world.leads):
        require(
            len(lead.source) <= _LONGEST_SOURCE, "too_much", "leads", place, "source", most=_LONGEST_SOURCE
        )
