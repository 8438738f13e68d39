"""Makes a database with games whose first turn is open, and prints them. The arguments are their sizes."""

import json
import os
import sys

import django
from django.core.management import call_command
from django.db import transaction


def sign_in(user):
    from django.contrib import auth
    from django.contrib.sessions.backends.db import SessionStore

    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return session.session_key


def make_game(slug, size):
    from factions import KEY, store
    from factions.web.gm.settings import default_settings
    from gm.games import lifecycle, seating
    from gm.models import Channel, Game, Turn, User
    from gm.turns import publishing, resolving
    from gm.turns.submitting import Sending, submit

    gm = User.objects.create_user(slug)
    new = Game(gm=gm, slug=slug, kind_key=KEY, title=slug, language="en", settings=default_settings())
    game, players = lifecycle.create(new, size), []
    for seat in game.seats.order_by("number"):
        players.append(player := User.objects.create_user(f"{slug}-{seat.number}"))
        founding = {"name": player.username, "kind": "mafia", "roster": {"analyst": 1, "bandit": 1}}
        submit(seating.join(seat, player), player, Sending(0, 0, founding))
    lifecycle.start(game, gm)
    resolving.advance(game.turns.get().pk)
    publishing.publish(game, 0, 1, gm)
    Channel.objects.create(user=gm, kind="email", address=f"{slug}@mail.test", confirmed=True, language="en")
    world = store.load(game)
    codes = [{each.class_: each.code for each in world.members(player.username)} for player in players]
    return {
        "slug": slug,
        "game": game.pk,
        "turn": Turn.current(game).pk,
        "gm": sign_in(gm),
        "players": [{"session": sign_in(each), **own} for each, own in zip(players, codes, strict=True)],
    }


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "gm.settings.site"
    django.setup()
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        print(json.dumps([make_game(f"game{place}", int(size)) for place, size in enumerate(sys.argv[1:])]))
