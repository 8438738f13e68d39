from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from gm.runtime import backups


class Command(BaseCommand):
    help = "Copy the embedded database, whether or not the site is running, and print the copy's path."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        about = "a new file, or a folder that exists (default: backups/ in the data folder)"
        parser.add_argument("target", nargs="?", type=Path, metavar="PATH", help=about)

    def handle(self, *args: Any, target: Path | None, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError(
                "This command copies only the embedded SQLite database. "
                "DATABASE_URL names a PostgreSQL one: back it up with pg_dump."
            )
        if not backups.database().exists():
            raise CommandError(f"There is no database at {backups.database()}. Check DATA_DIR.")
        if target is None or target.is_dir():
            target = backups.new_path(target)
        backups.copy_to(target)
        self.stdout.write(str(target))
