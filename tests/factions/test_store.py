"""The rows that hold the published world."""

from dataclasses import asdict

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from factions import KEY, store
from factions.models import Captive, Character, Faction, Lead, Notebook
from factions.rules import snapshot
from gm.models import Game, Submission
from tests.support.cast import account
from tests.support.factions.players import random_game


def ordered(world):
    """Dictionaries are equal in any order, but the rules walk them."""
    return [list(part) for part in (world.factions, world.characters, world.sponsors, world.notebooks)]


def test_saving_then_loading_gives_the_same_world_after_every_turn(db):
    gm, met = account("gm"), set()
    for seed in range(12):
        turns = list(random_game(seed, ruled=seed % 2))
        settings = asdict(turns[0].before.settings)
        game = Game.objects.create(gm=gm, kind_key=KEY, language=settings.pop("language"), settings=settings)
        for played in turns:
            world = played.result.world
            store.save(game, snapshot.dump(world))
            Game.objects.filter(pk=game.pk).update(turns_published=world.turn)
            loaded = store.load(game)
            assert (loaded, ordered(loaded)) == (world, ordered(world)), f"seed {seed}, turn {world.turn}"
            met |= rarities(world)
    assert met == {"captive", "hidden notebook", "lie", "lost sponsor", "npc", "out", "post", "crime"}


def rarities(world):
    found = {
        "captive": any(each.holder for each in world.characters.values()),
        "hidden notebook": any(each.hiders for each in world.notebooks.values()),
        "lie": any(each.lie for each in world.leads),
        "lost sponsor": any(each.lost for each in world.sponsors.values()),
        "npc": any(each.npc for each in world.factions.values()),
        "out": any(each.out for each in world.factions.values()),
        "post": any(each.kept for each in world.factions.values()),
        "crime": world.crimes,
    }
    return {name for name, present in found.items() if present}


def test_a_turn_published_while_the_world_is_being_read_gives_no_mixture_of_two_worlds(playing):
    playing.discard_notebook()
    playing.close()
    game, waiting = playing.game, [playing.publish]

    def publish_after_the_factions_are_read(execute, sql, *rest):
        if waiting and 'FROM "factions_character"' in sql:
            waiting.pop()()
        return execute(sql, *rest)

    with connection.execute_wrapper(publish_after_the_factions_are_read):
        world = store.load(game)
    assert (world, len(world.factions)) == (playing.world, 3)


def copy_of(model, **changes):
    row = model.objects.values().first() | changes
    del row["id"]
    return model.objects.create(**row)


def a_bandit(cast):
    return cast.codes("bandit", "Docks")[0]


IMPOSSIBLE = {
    "negative coins": lambda cast: Faction.objects.update(coins=-1),
    "an unknown kind": lambda cast: Faction.objects.update(kind="guild"),
    "a notebook both carried and hidden": lambda cast: Notebook.objects.update(
        hidden_by=Faction.objects.first()
    ),
    "a notebook nowhere": lambda cast: Notebook.objects.update(carrier=None),
    "a notebook twice": lambda cast: copy_of(Notebook, carrier_id=Character.objects.last().pk),
    "one code for two": lambda cast: copy_of(Character, name="Another Name"),
    "one name for two": lambda cast: copy_of(Character, code="Another Code"),
    "two factions in a seat": lambda cast: copy_of(Faction, name="Another"),
    "a captive of his own": lambda cast: cast.capture(a_bandit(cast), "Docks"),
    "a captive held twice": lambda cast: cast.capture(a_bandit(cast)) or copy_of(Captive),
    "a confirmed lie": lambda cast: Lead.objects.create(
        faction=Faction.objects.first(), turn=1, confirmed=True, lie=True
    ),
    "two open turns": lambda cast: cast.game.turns.create(number=2, phase_data={}),
    "two seats for an account": lambda cast: cast.game.seats.create(number=9, user=cast.player.user),
    "one revision twice": lambda cast: copy_of(Submission),
}


def test_the_database_refuses_what_must_never_happen(playing):
    allowed = []
    for name, attempt in IMPOSSIBLE.items():
        try:
            with transaction.atomic():
                attempt(playing)
        except IntegrityError:
            continue
        allowed.append(name)
    assert allowed == []


@pytest.mark.parametrize("step", ["close", "publish"])
def test_the_number_of_queries_does_not_grow_with_the_number_of_orders(playing, step):
    sect = Faction.objects.get(name="Apples")
    Character.objects.bulk_create(
        Character(game=sect.game, faction=sect, code=f"Code {n}", name=f"Name {n}", class_key="analyst")
        for n in range(40)
    )
    counts = []
    for size in (10, 40):
        target = {"do": "find_name", "target": a_bandit(playing)}
        playing.order(1, *(target | {"by": [f"Code {n}"]} for n in range(size)))
        for each in ("close", "publish"):
            with CaptureQueriesContext(connection) as queries:
                getattr(playing, each)()
            counts += [len(queries)] if each == step else []
    assert counts[1] <= counts[0]
