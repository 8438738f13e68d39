from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import transaction
from django.urls import reverse

from gm.models import Game, User
from gm.registry import KINDS, kind_of
from gm.runtime import server
from gm.settings.environment import data_dir
from gm.web.urls import demo

#: The GM can view a game as any of the others.
SEATS_LISTED = 3


class Command(BaseCommand):
    help = "Serve a game of each kind, several turns in, and print links that sign in as their people."

    def add_arguments(self, parser: ArgumentParser) -> None:
        languages = [code for code, _name in settings.LANGUAGES]
        parser.add_argument("--language", choices=languages, default="en", help="of the game's names (en)")

    def handle(self, *args: Any, language: str, **options: Any) -> None:
        listener = server.listen(server.LOOPBACK)
        server.migrate()
        visitor = User.objects.filter(key="visitor").first() or User.objects.create_user("visitor")
        self.stdout.write(f"\nPlay alone against bots\n  {demo.sign_in_link(visitor, reverse('home'))}")
        for game in _games(language):
            page = game.get_absolute_url()
            self.stdout.write(f"\n{game.title} ({kind_of(game).name})")
            self.stdout.write(f"  GM: {demo.sign_in_link(game.referee, page)}")
            for seat in game.seats.exclude(user=None)[:SEATS_LISTED]:
                if seat.user:
                    self.stdout.write(f"  {seat.title}: {demo.sign_in_link(seat.user, page)}")
        self.stdout.write(
            f"\nEach link signs you in. Ctrl-C stops the demo; delete {data_dir('demo')} to reset it."
        )
        self.stdout.flush()
        server.run(listener)


@transaction.atomic
def _games(language: str) -> list[Game]:
    """The demo's games, as the last run left them."""
    gm = User.objects.filter(key="gm").first() or User.objects.create_user("GM")
    made = gm.games_run.filter(language=language).order_by("pk")
    makers = {key: kind.tools.make_demo for key, kind in KINDS.items() if kind.tools.make_demo}
    return [made.filter(kind_key=key).first() or make(gm, language) for key, make in makers.items()]
