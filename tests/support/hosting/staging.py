"""The program behind `outside.stage`. The tasks that it queues die with it, as a crashed server's would."""

import os
import sys

import django
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from tests.support.hosting.outside import PASSWORD

FOUNDINGS = [
    {"name": "Apples", "kind": "sect", "roster": {"follower": 3}, "carrier": "follower"},
    {"name": "Precinct", "kind": "police", "roster": {"analyst": 2}},
]


def make_game(state: str) -> str:
    from factions import KEY
    from factions.web.gm.settings import default_settings
    from gm.games import lifecycle, seating
    from gm.models import Game, User
    from gm.turns import closing, publishing, resolving
    from gm.turns.submitting import Sending, submit

    gm = User.objects.filter(username="Ryuk").first() or User.objects.create_user("Ryuk", password=PASSWORD)
    new = Game(gm=gm, kind_key=KEY, title="Staged", language="en", settings=default_settings())
    game = lifecycle.create(new, len(FOUNDINGS))
    if state == "by-message":
        return game.get_absolute_url()
    for seat, founding in zip(game.seats.all(), FOUNDINGS, strict=True):
        player, _made = User.objects.get_or_create(username=f"Player {seat.number}")
        submit(seating.join(seat, player), player, Sending(0, 0, founding))
    lifecycle.start(game, gm)
    resolving.advance(game.turns.get().pk)
    publishing.publish(game, 0, 1, gm)
    if state == "overdue":
        game.turns.filter(number=1).update(deadline=timezone.now())
    if state == "closed":
        closing.close_now(game, 1, gm)
    return reverse("turn", args=[game.slug, 1])


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "gm.settings.site"
    django.setup()
    # One transaction, so that a running server sees the game only when it is staged.
    with transaction.atomic():
        print(make_game(sys.argv[1]))
