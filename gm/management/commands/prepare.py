from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError

from gm.services.accounts import new_set_up_link


class Command(BaseCommand):
    help = "Bring the database up to date and, while there is no account, print the first GM's link."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except OperationalError as error:
            raise CommandError(f"Cannot open the database: {error}") from None
        if link := new_set_up_link():
            self.stdout.write(f"Create the first GM with this link. It works once, for a day:\n  {link}")
