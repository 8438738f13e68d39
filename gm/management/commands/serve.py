import os
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command

from gm.runtime import server
from gm.settings.environment import is_loopback


class Command(BaseCommand):
    help = "Run the site, with a Celery worker and beat in the same process."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default=server.LOOPBACK, help="address to listen on (%(default)s)")

    def handle(self, *args: Any, host: str, **options: Any) -> None:
        listener = server.listen(host)
        call_command("prepare", stdout=self.stdout)
        if not is_loopback(host) and not os.environ.get("BASE_URL"):
            self.stderr.write(
                "Other machines are refused until BASE_URL is set to the address that they use."
            )
        if not is_loopback(host) and settings.BASE_URL.startswith("https:") and settings.PROXY_COUNT is None:
            self.stderr.write(
                "If the proxy is on another machine, set PROXY_COUNT=1, "
                "or one visitor's wrong passwords can lock another out."
            )
        self.stdout.write(f"Death Note GM is at {settings.BASE_URL}/ (Ctrl-C stops it).")
        self.stdout.flush()
        server.run(listener)
