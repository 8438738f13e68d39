"""Fills an empty PostgreSQL with games for `burst`: one is set up by the services, and SQL copies it."""

import os
import sys
from dataclasses import asdict
from typing import Any

import django
from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.utils import timezone

KINDS = ("sect", "sect", "mafia", "mafia", "mafia")
ROSTER = {"gopokid": 2, "supporter": 2, "follower": 1, "bandit": 1}
#: Above the id of any row of the first game.
STRIDE = 100


def orders(own: list[str], enemy: list[str]) -> list[dict[str, Any]]:
    """One for each of the roster, who are listed by class."""
    jobs = [
        {"do": "rob"},
        {"do": "guard", "target": own[2]},
        {"do": "gather"},
        {"do": "find_name", "target": enemy[0]},
        {"do": "find_faction", "target": enemy[2]},
        {"do": "attack", "target": enemy[1]},
    ]
    return [job | {"by": [code]} for job, code in zip(jobs, own, strict=True)]


def first_game() -> None:
    from factions import KEY, store
    from factions.web.gm.settings import default_settings
    from gm.games import lifecycle, seating
    from gm.models import Game, User
    from gm.turns import publishing, resolving
    from gm.turns.submitting import Sending, submit
    from tests.support.factions.house_table import HOUSE_TABLE

    gm = User.objects.create_user("GM")
    # Its prices let a new faction give six orders.
    settings = default_settings() | {"classes": {name: asdict(row) for name, row in HOUSE_TABLE.items()}}
    game = lifecycle.create(
        Game(gm=gm, kind_key=KEY, title="Burst", language="en", settings=settings), len(KINDS)
    )
    players = {seat: User.objects.create_user(f"Player {seat.number}") for seat in game.seats.all()}
    for (seat, player), kind in zip(players.items(), KINDS, strict=True):
        founding = {"name": player.username, "kind": kind, "roster": ROSTER, "carrier": "follower"}
        submit(seating.join(seat, player), player, Sending(0, 0, founding))
    lifecycle.start(game, gm)
    resolving.advance(game.turns.get().pk)
    publishing.publish(game, 0, 1, gm)
    world = store.load(game)
    codes = [[member.code for member in world.members(player.username)] for player in players.values()]
    for place, (seat, player) in enumerate(players.items()):
        submit(seat, player, Sending(1, 0, {"orders": orders(codes[place], codes[place - 1])}))
    game.turns.filter(number=1).update(deadline=timezone.now())


def multiply(games: int) -> None:
    """Each copy has the same people and orders, and dice of its own."""
    names = ("Game", "Seat", "Turn", "Submission", "Draft", "Report", "Act", "Notice")
    models = [*(apps.get_model("gm", name) for name in names), *apps.get_app_config("factions").get_models()]
    with connection.cursor() as cursor:
        for model in models:
            columns = {f'"{field.column}"': _copied(field, models) for field in model._meta.concrete_fields}
            table = model._meta.db_table
            cursor.execute(
                f"INSERT INTO {table} ({', '.join(columns)}) SELECT {', '.join(columns.values())} "
                f"FROM {table}, generate_series(1, {games - 1}) AS copy"
            )
        for statement in [*connection.ops.sequence_reset_sql(no_style(), models), "ANALYZE"]:
            cursor.execute(statement)


def _copied(field: Any, models: list[Any]) -> str:
    if field.primary_key or field.related_model in models:
        return f"{field.column} + copy * {STRIDE}"
    return f"md5({field.column} || copy)" if field.name in ("slug", "secret") else f'"{field.column}"'


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "gm.settings.site"
    django.setup()
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        first_game()
    multiply(int(sys.argv[1]))
