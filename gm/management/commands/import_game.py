from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from gm.accounts import link_tokens
from gm.archive import importing, schema
from gm.contract.rules import Refused
from gm.models import Game, User
from gm.runtime import server
from gm.wording.archive import word_fault


class Command(BaseCommand):
    help = "Make a new, paused game from an export, and print its ID, its address and its invitations."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, metavar="FILE")
        parser.add_argument("--gm", default="", metavar="NAME", help="the account that is to run it")

    def handle(self, *args: Any, path: Path, gm: str, **options: Any) -> None:
        try:
            raw = path.read_bytes()
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
        try:
            file = importing.check_file(raw, limited=False)
        except Refused as refused:
            raise CommandError(f"{path}: {word_fault(refused.problems[0])} Nothing was imported.") from None
        server.migrate()
        password = "" if User.objects.exists() else link_tokens.new()
        owner = _first_account(gm, password) if password else _owner(gm, file)
        self._tell(importing.create(file, owner, limited=False), password)

    def _tell(self, game: Game, password: str) -> None:
        state = "is at a live table" if game.mode.at_table else "is paused"
        self.stdout.write(
            f"Imported {game.title!r} as the game {game.slug}. It {state}, and {game.gm} runs it."
        )
        self.stdout.write(f"  Desk: {settings.BASE_URL}{game.get_absolute_url()}")
        for seat in game.seats.filter(invitation__isnull=False):
            self.stdout.write(f"  Seat {seat.number}, {seat.title!r}: {seat.invitation.link}")
        if password:
            self.stdout.write(
                f"The site had no account, so one was made. Start the site, sign in, and change the password."
                f"\n  Name: {game.gm}\n  Password: {password}"
            )


def _first_account(name: str, password: str) -> User:
    """An unsaved account, so that a failed import leaves none whose password nobody saw."""
    user = User(username=" ".join(name.split()) or "GM")
    user.set_password(password)
    try:
        user.clean_fields(exclude=["key"])
    except ValidationError as error:
        raise CommandError(f"--gm: {' '.join(error.messages)}") from None
    return user


def _owner(name: str, file: schema.Game) -> User:
    """The new game's GM. He will see every secret, so he is never guessed from among several."""
    users = User.objects.order_by("key").distinct()
    if name:
        if named := User.objects.named(name):
            return named
        raise CommandError(f"No account is named {name!r}. The accounts: {', '.join(map(str, users))}.")
    likely = users.filter(games_run__secret=file.secret) or users.filter(games_run__isnull=False) or users
    if len(likely) > 1:
        raise CommandError(f"Say who is to run it with --gm NAME, such as: {', '.join(map(str, likely))}.")
    return likely[0]
