from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection

from gm.models import Game, User
from gm.settings.environment import data_dir


class Command(BaseCommand):
    help = (
        "Copy all accounts and games from the data folder's SQLite database into the empty PostgreSQL one "
        "that DATABASE_URL names. Stop the site first. The SQLite file is left as it is."
    )
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database that the site is to move to.")
        # Only now, since a site on SQLite may have no driver for PostgreSQL.
        from gm.runtime import sqlite_to_postgres

        path = data_dir() / "db.sqlite3"
        if not path.is_file():
            raise CommandError(f"There is no database at {path}. Check DATA_DIR.")
        try:
            sqlite_to_postgres.move(path)
        except (CommandError, DatabaseError) as error:
            raise CommandError(f"{str(error).strip()}\nNothing was moved.") from None
        self.stdout.write(
            f"Moved. Accounts: {User.objects.count()}. Games: {Game.objects.count()}.\n"
            f"Always start the site with this DATABASE_URL. Without it, it would go back to {path}."
        )
