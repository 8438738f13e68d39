import errno
import os
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from gm.archive import exporting
from gm.games.hidden_games import HIDDEN
from gm.models import Game
from gm.runtime import server


class Command(BaseCommand):
    help = "Print a whole game as JSON, with all its secrets and the players' private notes."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="ID", help="what follows /games/ in the game's address")
        parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write this new file instead")

    def handle(self, *args: Any, slug: str, output: Path | None, **options: Any) -> None:
        server.migrate()
        game = _find(slug)
        if game.mode.sandbox:
            raise CommandError("That game is a sandbox, which cannot be exported.")
        if output is None:
            self.stdout.write(exporting.download(game, None).decode())
            return
        try:
            _write(game, output)
        except OSError as error:
            raise CommandError(f"Cannot write {output}: {error.strerror}.") from None


def _write(game: Game, output: Path) -> None:
    """The file appears whole or not at all, never in place of another, and for its owner's eyes alone."""
    _check_free(output)
    with tempfile.TemporaryDirectory(dir=output.parent, prefix=".export-") as folder:
        draft = Path(folder, "game.json")
        draft.touch(0o600)
        with draft.open("wb") as file:
            file.write(exporting.download(game, None))
            file.flush()
            os.fsync(file.fileno())
        # Checked again, since a large game takes a while. A memory stick may lack hard links.
        _check_free(output)
        draft.rename(output)


def _check_free(output: Path) -> None:
    if os.path.lexists(output):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))


def _find(slug: str) -> Game:
    games = {
        game.slug: game
        for game in Game.objects.exclude(status__in=HIDDEN).select_related("gm").order_by("pk")
    }
    if slug in games:
        return games[slug]
    if not games:
        raise CommandError("This site has no games. Check DATA_DIR and DATABASE_URL.")
    listed = "".join(
        f"\n  {game.slug}  {game.title!r}, run by {game.gm or 'nobody'}" for game in games.values()
    )
    raise CommandError(f"No game has the ID {slug!r}. These are on this site:{listed}")
