"""What test_moving.py does inside a site, on either database. Its arguments name the steps, in order."""

import json
import os
import sys
from datetime import timedelta

import django

from tests.support.paths import FIXTURES


def fill():
    """Adds what the stored site lacks: a Death Note game, and rows that a careless copy would lose."""
    from django.core.management import call_command
    from django.db.models import JSONField, Value

    from gm.archive import importing
    from gm.models import Game, Token, User
    from tests.support.client import signed_in

    call_command("migrate", verbosity=0)
    gm, helper = User.objects.get(key="gm"), User.objects.create_user("Миса")
    game = importing.create(importing.check_file((FIXTURES / "game-2.json").read_bytes()), gm)
    game.co_gms.add(helper)
    game.seats.create(number=9, npc=True, shelved=True, title="Shelved\t\\N\n")
    game.turns.filter(number=0).update(time_left=timedelta(days=2, microseconds=7))
    game.turns.filter(number=0).update(salts=Value(None, JSONField()))
    Game.objects.filter(pk=game.pk).update(slug="harbour")
    Token.objects.create(user=helper, name="script", token_hash="a" * 64, form_key="key")
    return signed_in(gm)


def rows():
    from django.apps import apps
    from django.db.models import QuerySet

    from gm.models import Turn

    def text(row):
        return json.dumps(row, sort_keys=True, default=str)

    models = apps.get_models(include_auto_created=True)
    found = {model._meta.db_table: sorted(map(text, QuerySet(model).values())) for model in models}
    return found | {"SQL's nulls": Turn.objects.filter(salts__isnull=True).count()}


def exports():
    from gm.archive import exporting
    from gm.models import Game

    return {game.slug: json.loads(exporting.whole(game, private=True).text()) for game in Game.objects.all()}


def play():
    """Every running game's next turn. Gives each one's results."""
    from gm.models import Game, Turn
    from gm.turns import closing, publishing, resolving

    results = {}
    for game in Game.objects.filter(status="running"):
        turn = Turn.current(game)
        if turn.status == "open":
            closing.close_now(game, turn.number, game.gm)
            resolving.advance(turn.pk)
        draft = turn.drafts.latest("number")
        publishing.publish(game, turn.number, draft.number, game.gm)
        results[game.slug] = [Turn.current(game).number - turn.number, draft.log, draft.snapshot]
    return results


def home():
    """What the GM's session from before the move is shown."""
    from django.test import Client

    client = Client(headers={"Host": "127.0.0.1"})
    client.cookies["sessionid"] = os.environ["SESSION"]
    return client.get("/").content.decode()


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "gm.settings.site"
    django.setup()
    print(json.dumps({step: globals()[step]() for step in sys.argv[1:]}))
