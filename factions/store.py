"""Between the rows and the rules' world, in a fixed number of queries."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

from factions import models
from factions.rules import snapshot
from factions.rules import world as rules
from factions.rules.game import DeathNote
from factions.rules.world import World
from gm.contract import Json
from gm.models import Game

Row = TypeVar("Row", bound=Model)


def opening(game: Game) -> World:
    """The game's world with nobody in it, which takes no query."""
    return DeathNote().opening(game.settings, game.language)


def load(game: Game) -> World:
    counter = Game.objects.filter(pk=game.pk).values_list("turns_published", flat=True)
    while True:
        turn = counter.get()
        world = _read(game, turn)
        # Otherwise a turn was published between two of the queries, and the rows are of two worlds.
        if counter.get() == turn:
            return world


def _read(game: Game, turn: int) -> World:
    world = opening(game)
    world.turn = turn
    fields = ("name", "seat", "kind", "coins", "npc", "out", "defence", "receiver", "posts")
    for *plain, receiver, posts in _values(models.Faction.objects.filter(game=game), *fields):
        standing = tuple(rules.Post(tuple(post["guards"]), post["ward"]) for post in posts)
        world.factions[plain[0]] = rules.Faction(*(*plain, receiver or None, standing))

    people = models.Character.objects.filter(game=game)
    rows = _values(people, "code", "name", "faction__name", "class_key", "captivity__holder__name", "fate")
    world.characters = {row[0]: rules.Character(*(*row[:-1], row[-1] or None)) for row in rows}

    rows = _values(models.Sponsor.objects.filter(game=game), "code", "faction__name", "lost")
    world.sponsors = {row[0]: rules.Sponsor(*row) for row in rows}

    notebooks = models.Notebook.objects.filter(game=game)
    rows = _values(notebooks, "label", "carrier__faction__name", "hidden_by__name", "carrier__code", "hiders")
    for label, carried_in, hidden_by, carrier, hiders in rows:
        world.notebooks[label] = rules.Notebook(label, carried_in or hidden_by, carrier, tuple(hiders))

    crimes = models.Crime.objects.filter(game=game)
    rows = _values(crimes, "turn", "offence", "victim", "culprits", "loser__name", "notebook")
    world.crimes = [rules.Crime(*(*row[:3], tuple(row[3]), *row[4:])) for row in rows]

    leads = models.Lead.objects.filter(faction__game=game)
    fields = ("faction__name", "turn", "source", "what", "about", "value", "confirmed", "lie", "instead_of")
    world.leads = [rules.Lead(*row) for row in _values(leads, *fields)]
    return world


def _values(rows: QuerySet[Any], *fields: str) -> list[Any]:
    return list(rows.order_by("pk").values_list(*fields))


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


def _write(game: Game, world: World) -> None:
    factions = _save_factions(game, world)
    characters = _save_characters(game, world, factions)
    sponsors = [
        models.Sponsor(game=game, faction=factions[each.faction], code=each.code, lost=each.lost)
        for each in world.sponsors.values()
    ]
    _upsert(models.Sponsor, sponsors, "code", ["lost"])
    _save_notebooks(game, world, factions, characters)
    models.Crime.objects.bulk_create(
        models.Crime(game=game, **asdict(crime) | {"loser": factions.get(crime.loser or "")})
        for crime in world.crimes
    )
    models.Lead.objects.bulk_create(
        models.Lead(**asdict(lead) | {"faction": factions[lead.faction]}) for lead in world.leads
    )


def _save_factions(game: Game, world: World) -> dict[str, models.Faction]:
    rows = {
        name: models.Faction(game=game, **asdict(faction) | {"receiver": faction.receiver or ""})
        for name, faction in world.factions.items()
    }
    _upsert(models.Faction, list(rows.values()), "seat", ["coins", "out", "defence", "receiver", "posts"])
    return rows


def _save_characters(
    game: Game, world: World, factions: dict[str, models.Faction]
) -> dict[str, models.Character]:
    rows = {
        code: models.Character(
            game=game,
            faction=factions[each.faction],
            code=code,
            name=each.name,
            class_key=each.class_,
            fate=each.fate or "",
        )
        for code, each in world.characters.items()
    }
    _upsert(models.Character, list(rows.values()), "code", ["fate"])
    models.Captive.objects.filter(holder__game=game).delete()
    models.Captive.objects.bulk_create(
        models.Captive(character=rows[code], holder=factions[each.holder], home=factions[each.faction])
        for code, each in world.characters.items()
        if each.holder
    )
    return rows


def _save_notebooks(
    game: Game, world: World, factions: dict[str, models.Faction], characters: dict[str, models.Character]
) -> None:
    models.Notebook.objects.filter(game=game).delete()
    models.Notebook.objects.bulk_create(
        models.Notebook(
            game=game,
            label=notebook.id,
            carrier=characters[notebook.carrier] if notebook.carrier else None,
            hidden_by=None if notebook.carrier else factions[notebook.faction],
            hiders=notebook.hiders,
        )
        for notebook in world.notebooks.values()
    )


def _upsert(model: type[Row], rows: Sequence[Row], key: str, changing: list[str]) -> None:
    model._default_manager.bulk_create(
        rows, update_conflicts=True, unique_fields=["game", key], update_fields=changing
    )
