"""Between the rows and the rules' world, in a fixed number of queries."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from typing import Any

from factions import models, rows
from factions.rules import snapshot
from factions.rules import world as rules
from factions.rules.amendments import in_force
from factions.rules.game import DeathNote, view_from
from factions.rules.view import View
from factions.rules.world import Settings, World
from gm.contract.rules import Json
from gm.models import Game

#: Row ids, by a faction's name or a character's code.
Ids = dict[str, int]
#: Factions' names, by row id. A column that may be NULL can be looked up too.
Names = Mapping[Any, str]


def opening(game: Game) -> World:
    """The game's world with nobody in it, which takes no query."""
    return DeathNote().opening(game.settings, game.language)


def settings_at(game: Game, turn: int) -> Settings:
    """The rules of that turn, with the amendments up to it."""
    return in_force(opening(game).settings, game.settings, turn)


def load(game: Game) -> World:
    return _read(game, rows.whole(game))


def present(game: Game) -> World:
    """The world without crimes and leads, on which no order's legality depends."""
    return _read(game, rows.without_past(game))


def view(game: Game, seat: int) -> View:
    """A seat's view, read without the crimes and the other factions' leads, which it never shows."""
    return view_from(_read(game, rows.for_seat(game, seat)), seat)


def _read(game: Game, found: rows.Rows) -> World:
    return _fill(World(settings_at(game, found.turn)), found)


def _fill(world: World, found: rows.Rows) -> World:
    names = {row.id: row.name for row in found.factions}
    holders = {row.character_id: names[row.holder_id] for row in found.captives}
    people = {row.id: _character(row, names, holders.get(row.id)) for row in found.characters}
    world.turn = found.turn
    world.factions = {row.name: _faction(row) for row in found.factions}
    world.characters = {each.code: each for each in people.values()}
    world.sponsors = {row.code: _sponsor(row, names) for row in found.sponsors}
    world.notebooks = {row.label: _notebook(row, names, people) for row in found.notebooks}
    world.crimes = [_crime(row, names) for row in found.crimes]
    world.leads = [_lead(row, names) for row in found.leads]
    world.listings = [
        rules.Listing(row.turn, row.sort, tuple(row.added), tuple(row.struck)) for row in found.listings
    ]
    return world


def _faction(row: rows.FactionRow) -> rules.Faction:
    receiver, kept = row.receiver or None, tuple(row.kept)
    return rules.Faction(
        row.name, row.seat, row.kind, row.coins, row.npc, row.out, row.defence, receiver, kept
    )


def _character(row: rows.CharacterRow, names: Names, holder: str | None) -> rules.Character:
    faction = names[row.faction_id]
    return rules.Character(
        row.code, row.name, faction, row.class_key, holder, row.fate or None, tuple(row.former)
    )


def _sponsor(row: rows.SponsorRow, names: Names) -> rules.Sponsor:
    return rules.Sponsor(row.code, names[row.faction_id], row.lost, tuple(row.former))


def _notebook(row: rows.NotebookRow, names: Names, people: Mapping[int, rules.Character]) -> rules.Notebook:
    if row.carrier_id is None:
        return rules.Notebook(row.label, names[row.hidden_by_id], None, tuple(row.hiders))
    carrier = people[row.carrier_id]
    return rules.Notebook(row.label, carrier.faction, carrier.code, tuple(row.hiders))


def _crime(row: rows.CrimeRow, names: Names) -> rules.Crime:
    loser = names.get(row.loser_id)
    return rules.Crime(row.turn, row.offence, row.victim, tuple(row.culprits), loser, row.notebook)


def _lead(row: rows.LeadRow, names: Names) -> rules.Lead:
    faction = names[row.faction_id]
    return rules.Lead(
        faction, row.turn, row.source, row.what, row.about, row.value, row.confirmed, row.lie, row.instead_of
    )


def save(game: Game, data: Json) -> None:
    """Make the rows hold the snapshot. Its crimes and leads, which are one turn's, are added."""
    _write(game, snapshot.load(data))


def restore(game: Game, snapshots: Sequence[Json]) -> None:
    models.Crime.objects.filter(game=game).delete()
    models.Listing.objects.filter(game=game).delete()
    models.Faction.objects.filter(game=game).delete()
    world = None
    for data in snapshots:
        world = snapshot.load(data, world)
    if world:
        _write(game, world)


def _write(game: Game, new: World) -> None:
    """Make the rows hold a world, writing only what has changed."""
    found = rows.without_past(game)
    old = _fill(World(), found)
    if not _only_appends(old, new):
        models.Character.objects.filter(game=game).delete()
        models.Sponsor.objects.filter(game=game).delete()
        found = rows.without_past(game)
        old = _fill(World(), found)
    factions = {row.name: row.id for row in found.factions}
    factions |= _save_factions(game, _changed(old.factions, new.factions))
    characters = {row.code: row.id for row in found.characters}
    characters |= _save_characters(game, _changed(old.characters, new.characters), factions)
    _save_sponsors(game, _changed(old.sponsors, new.sponsors), factions)
    if _captives(old) != _captives(new):
        models.Captive.objects.filter(pk__in=[row.id for row in found.captives]).delete()
        _add_captives(new, factions, characters)
    if list(old.notebooks.values()) != list(new.notebooks.values()):
        models.Notebook.objects.filter(game=game).delete()
        _add_notebooks(game, new, factions, characters)
    _add_past(game, new, factions)


def _only_appends(old: World, new: World) -> bool:
    """Whether everybody keeps his place, his code and his name, as he does unless a ruling is made."""
    was, now = ([(each.code, each.name) for each in world.characters.values()] for world in (old, new))
    return now[: len(was)] == was and list(new.sponsors)[: len(old.sponsors)] == list(old.sponsors)


def _changed(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[Any]:
    return [each for key, each in new.items() if old.get(key) != each]


def _captives(world: World) -> list[tuple[str, str, str]]:
    return [(each.code, each.holder, each.faction) for each in world.characters.values() if each.holder]


def _save_factions(game: Game, changed: list[rules.Faction]) -> Ids:
    saved = models.Faction.objects.bulk_create(
        (
            models.Faction(game_id=game.pk, **asdict(each) | {"receiver": each.receiver or ""})
            for each in changed
        ),
        update_conflicts=True,
        unique_fields=["game", "seat"],
        update_fields=["coins", "out", "defence", "receiver", "kept"],
    )
    return {row.name: row.pk for row in saved}


def _save_characters(game: Game, changed: list[rules.Character], factions: Ids) -> Ids:
    saved = [
        models.Character(
            game_id=game.pk,
            faction_id=factions[each.faction],
            code=each.code,
            name=each.name,
            class_key=each.class_,
            fate=each.fate or "",
            former=each.former,
        )
        for each in changed
    ]
    models.Character.objects.bulk_create(
        saved,
        update_conflicts=True,
        unique_fields=["game", "code"],
        update_fields=["faction", "class_key", "fate", "former"],
    )
    return {row.code: row.pk for row in saved}


def _save_sponsors(game: Game, changed: list[rules.Sponsor], factions: Ids) -> None:
    models.Sponsor.objects.bulk_create(
        (models.Sponsor(game_id=game.pk, **_columns(each, "faction", factions)) for each in changed),
        update_conflicts=True,
        unique_fields=["game", "code"],
        update_fields=["faction", "lost", "former"],
    )


def _add_captives(world: World, factions: Ids, characters: Ids) -> None:
    models.Captive.objects.bulk_create(
        models.Captive(character_id=characters[code], holder_id=factions[holder], home_id=factions[home])
        for code, holder, home in _captives(world)
    )


def _add_notebooks(game: Game, world: World, factions: Ids, characters: Ids) -> None:
    models.Notebook.objects.bulk_create(
        models.Notebook(
            game_id=game.pk,
            label=notebook.id,
            carrier_id=characters[notebook.carrier] if notebook.carrier else None,
            hidden_by_id=None if notebook.carrier else factions[notebook.faction],
            hiders=notebook.hiders,
        )
        for notebook in world.notebooks.values()
    )


def _add_past(game: Game, world: World, factions: Ids) -> None:
    models.Crime.objects.bulk_create(
        models.Crime(game_id=game.pk, **_columns(crime, "loser", factions)) for crime in world.crimes
    )
    models.Lead.objects.bulk_create(
        models.Lead(**_columns(lead, "faction", factions)) for lead in world.leads
    )
    models.Listing.objects.bulk_create(
        models.Listing(game_id=game.pk, **asdict(each)) for each in world.listings
    )


def _columns(thing: rules.Sponsor | rules.Crime | rules.Lead, faction_field: str, factions: Ids) -> Json:
    """The thing's fields, with an id for the faction's name. `asdict` would take longer than saving it."""
    columns = {field.name: getattr(thing, field.name) for field in fields(thing)}
    columns[f"{faction_field}_id"] = factions.get(columns.pop(faction_field))
    return columns
