import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from gm import server
from gm.models import Game
from gm.services import exporting


class Command(BaseCommand):
    help = "Print a whole game as JSON, with all its secrets and the players' private notes."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="ID", help="what follows /games/ in the game's address")
        parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write this new file instead")

    def handle(self, *args: Any, slug: str, output: Path | None, **options: Any) -> None:
        server.migrate()
        text = exporting.whole_text(_find(slug), private=True)
        if output is None:
            self.stdout.write(text)
            return
        try:
            # Never over another file, and for its owner's eyes alone.
            with open(output, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.write(text.encode())
        except OSError as error:
            raise CommandError(f"Cannot write {output}: {error.strerror}.") from None


def _find(slug: str) -> Game:
    games = {game.slug: game for game in Game.objects.select_related("gm").order_by("pk")}
    if slug in games:
        return games[slug]
    if not games:
        raise CommandError("This site has no games. Check DATA_DIR and DATABASE_URL.")
    listed = "".join(
        f"\n  {game.slug}  {game.title!r}, run by {game.gm or 'nobody'}" for game in games.values()
    )
    raise CommandError(f"No game has the ID {slug!r}. These are on this site:{listed}")
