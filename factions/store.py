"""Between the rows and the rules' world, in a fixed number of queries."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet

from factions import models
from factions.rules import snapshot
from factions.rules import world as rules
from factions.rules.game import DeathNote
from factions.rules.world import World
from gm.contract import Json
from gm.models import Game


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
    fields: tuple[str, ...] = ("name", "seat", "kind", "coins", "npc", "out", "defence", "receiver", "posts")
    for *plain, receiver, posts in _values(models.Faction.objects.filter(game=game), *fields):
        standing = tuple(rules.Post(tuple(post["guards"]), post["ward"]) for post in posts)
        world.factions[plain[0]] = rules.Faction(*(*plain, receiver or None, standing))

    people = models.Character.objects.filter(game=game)
    fields = ("code", "name", "faction__name", "class_key", "captivity__holder__name", "fate", "former")
    for *plain, fate, former in _values(people, *fields):
        world.characters[plain[0]] = rules.Character(*(*plain, fate or None, tuple(former)))

    rows = _values(models.Sponsor.objects.filter(game=game), "code", "faction__name", "lost", "former")
    world.sponsors = {row[0]: rules.Sponsor(*(*row[:-1], tuple(row[-1]))) for row in rows}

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
    # Made anew, since a ruling may have changed any code.
    models.Notebook.objects.filter(game=game).delete()
    models.Character.objects.filter(game=game).delete()
    models.Sponsor.objects.filter(game=game).delete()
    characters = _save_characters(game, world, factions)
    models.Sponsor.objects.bulk_create(
        models.Sponsor(game=game, **asdict(sponsor) | {"faction": factions[sponsor.faction]})
        for sponsor in world.sponsors.values()
    )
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
    models.Faction.objects.bulk_create(
        rows.values(),
        update_conflicts=True,
        unique_fields=["game", "seat"],
        update_fields=["coins", "out", "defence", "receiver", "posts"],
    )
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
            former=each.former,
        )
        for code, each in world.characters.items()
    }
    models.Character.objects.bulk_create(rows.values())
    models.Captive.objects.bulk_create(
        models.Captive(character=rows[code], holder=factions[each.holder], home=factions[each.faction])
        for code, each in world.characters.items()
        if each.holder
    )
    return rows


def _save_notebooks(
    game: Game, world: World, factions: dict[str, models.Faction], characters: dict[str, models.Character]
) -> None:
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
