from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.management.commands import changepassword

from gm.runtime import server


class Command(changepassword.Command):
    help = "Set a new password for an account. It is asked for twice, and signs the account out everywhere."
    # Django's advice would be to run manage.py, which an installed site does not have.
    requires_migrations_checks = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", metavar="NAME", help="exactly as the site shows it")
        parser.set_defaults(database="default")

    def handle(self, *args: Any, **options: Any) -> str | None:
        server.migrate()
        return super().handle(*args, **options)
