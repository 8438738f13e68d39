"""Between the rows and the rules' world, in a fixed number of queries."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.db.models import Model, QuerySet

from factions import models
from factions.rules import snapshot
from factions.rules import world as rules
from factions.rules.game import DeathNote
from factions.rules.world import World
from gm.contract import Json
from gm.models import Game


def _values(model: type[Model], fields: str) -> QuerySet[Any]:
    return model._default_manager.order_by("pk").values_list(*fields.split())


# Built once, since nearly every page loads the world and building a query takes longer than running it.
_FACTIONS = _values(models.Faction, "name seat kind coins npc out defence receiver posts")
_CHARACTERS = _values(
    models.Character, "code name faction__name class_key captivity__holder__name fate former"
)
_SPONSORS = _values(models.Sponsor, "code faction__name lost former")
_NOTEBOOKS = _values(models.Notebook, "label carrier__faction__name hidden_by__name carrier__code hiders")
_CRIMES = _values(models.Crime, "turn offence victim culprits loser__name notebook")
_LEADS = _values(models.Lead, "faction__name turn source what about value confirmed lie instead_of")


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
    for *plain, receiver, posts in _FACTIONS.filter(game=game):
        standing = tuple(rules.Post(tuple(post["guards"]), post["ward"]) for post in posts)
        world.factions[plain[0]] = rules.Faction(*(*plain, receiver or None, standing))
    for *plain, fate, former in _CHARACTERS.filter(game=game):
        world.characters[plain[0]] = rules.Character(*(*plain, fate or None, tuple(former)))
    for *plain, former in _SPONSORS.filter(game=game):
        world.sponsors[plain[0]] = rules.Sponsor(*(*plain, tuple(former)))
    for label, carried_in, hidden_by, carrier, hiders in _NOTEBOOKS.filter(game=game):
        world.notebooks[label] = rules.Notebook(label, carried_in or hidden_by, carrier, tuple(hiders))
    world.crimes = [rules.Crime(*(*row[:3], tuple(row[3]), *row[4:])) for row in _CRIMES.filter(game=game)]
    world.leads = [rules.Lead(*row) for row in _LEADS.filter(faction__game=game)]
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
