"""Between the rows and the rules' world, in a fixed number of queries."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from factions import models
from factions import rows as tables
from factions.rules import snapshot
from factions.rules import world as rules
from factions.rules.game import DeathNote, view_from
from factions.rules.view import View
from factions.rules.world import World
from gm.contract.rules import Json
from gm.models import Game

#: Of rows, by a faction's name or a character's code.
Ids = dict[str, int]


def opening(game: Game) -> World:
    """The game's world with nobody in it, which takes no query."""
    return DeathNote().opening(game.settings, game.language)


def load(game: Game) -> World:
    return _fill(opening(game), tables.whole(game))


def present(game: Game) -> World:
    """Without crimes and leads, on which no order's legality depends."""
    return _fill(opening(game), tables.without_past(game))


def view(game: Game, seat: int) -> View:
    """The same as from the whole world, without reading the crimes and the others' leads."""
    return view_from(_fill(opening(game), tables.for_seat(game, seat)), seat)


def _fill(world: World, rows: tables.Tables) -> World:
    world.turn = rows.turn
    names = {pk: name for pk, name, *_rest in rows.factions}
    holders = {character: names[holder] for _pk, character, holder in rows.captives}
    for _pk, *plain, receiver, posts in rows.factions:
        standing = tuple(rules.Post(tuple(post["guards"]), post["ward"]) for post in posts)
        world.factions[plain[0]] = rules.Faction(*(*plain, receiver or None, standing))
    people = {
        pk: rules.Character(code, name, names[faction], class_, holders.get(pk), fate or None, tuple(former))
        for pk, code, name, faction, class_, fate, former in rows.characters
    }
    world.characters = {each.code: each for each in people.values()}
    for _pk, code, faction, lost, former in rows.sponsors:
        world.sponsors[code] = rules.Sponsor(code, names[faction], lost, tuple(former))
    for _pk, label, carrier, hidden_by, hiders in rows.notebooks:
        owner, code = (people[carrier].faction, people[carrier].code) if carrier else (names[hidden_by], None)
        world.notebooks[label] = rules.Notebook(label, owner, code, tuple(hiders))
    world.crimes = [
        rules.Crime(turn, offence, victim, tuple(culprits), names.get(loser), notebook)
        for _pk, turn, offence, victim, culprits, loser, notebook in rows.crimes
    ]
    world.leads = [rules.Lead(names[row[1]], *row[2:]) for row in rows.leads]
    return world


def save(game: Game, data: Json) -> None:
    """Make the rows hold the snapshot. Its crimes and leads, which are one turn's, are added."""
    _write(game, snapshot.load(data))


def restore(game: Game, snapshots: Sequence[Json]) -> None:
    models.Crime.objects.filter(game=game).delete()
    models.Faction.objects.filter(game=game).delete()
    world = None
    for data in snapshots:
        world = snapshot.load(data, world)
    if world:
        _write(game, world)


def _write(game: Game, new: World) -> None:
    """Only what has changed is written."""
    rows = tables.without_past(game)
    old = _fill(World(), rows)
    if not _goes_on(old, new):
        models.Character.objects.filter(game=game).delete()
        models.Sponsor.objects.filter(game=game).delete()
        rows = tables.without_past(game)
        old = _fill(World(), rows)
    factions = _ids(rows.factions) | _save_factions(game, _changed(old.factions, new.factions))
    changed = _changed(old.characters, new.characters)
    characters = _ids(rows.characters) | _save_characters(game, changed, factions)
    _save_sponsors(game, _changed(old.sponsors, new.sponsors), factions)
    if _captives(old) != _captives(new):
        models.Captive.objects.filter(pk__in=[row[0] for row in rows.captives]).delete()
        _add_captives(new, factions, characters)
    if list(old.notebooks.values()) != list(new.notebooks.values()):
        models.Notebook.objects.filter(game=game).delete()
        _add_notebooks(game, new, factions, characters)
    _add_past(game, new, factions)


def _goes_on(old: World, new: World) -> bool:
    """Whether everybody keeps his place, his code and his name, as he does unless a ruling is made."""
    was, now = ([(each.code, each.name) for each in world.characters.values()] for world in (old, new))
    return now[: len(was)] == was and list(new.sponsors)[: len(old.sponsors)] == list(old.sponsors)


def _changed(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[Any]:
    return [each for key, each in new.items() if old.get(key) != each]


def _ids(rows: Sequence[Any]) -> Ids:
    return {row[1]: row[0] for row in rows}


def _captives(world: World) -> list[tuple[str, str, str]]:
    return [(each.code, each.holder, each.faction) for each in world.characters.values() if each.holder]


def _save_factions(game: Game, changed: list[rules.Faction]) -> Ids:
    rows = models.Faction.objects.bulk_create(
        (
            models.Faction(game_id=game.pk, **asdict(each) | {"receiver": each.receiver or ""})
            for each in changed
        ),
        update_conflicts=True,
        unique_fields=["game", "seat"],
        update_fields=["coins", "out", "defence", "receiver", "posts"],
    )
    return {row.name: row.pk for row in rows}


def _save_characters(game: Game, changed: list[rules.Character], factions: Ids) -> Ids:
    rows = [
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
        rows,
        update_conflicts=True,
        unique_fields=["game", "code"],
        update_fields=["faction", "class_key", "fate", "former"],
    )
    return {row.code: row.pk for row in rows}


def _save_sponsors(game: Game, changed: list[rules.Sponsor], factions: Ids) -> None:
    models.Sponsor.objects.bulk_create(
        (models.Sponsor(game_id=game.pk, **_fields(each, "faction", factions)) for each in changed),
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
        models.Crime(game_id=game.pk, **_fields(crime, "loser", factions)) for crime in world.crimes
    )
    models.Lead.objects.bulk_create(models.Lead(**_fields(lead, "faction", factions)) for lead in world.leads)


def _fields(thing: rules.Sponsor | rules.Crime | rules.Lead, faction: str, factions: Ids) -> Json:
    """With an id in the field that names a faction. `asdict` would take longer than saving it."""
    fields = {name: getattr(thing, name) for name in thing.__dataclass_fields__}
    fields[f"{faction}_id"] = factions.get(fields.pop(faction))
    return fields
