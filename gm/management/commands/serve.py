import os
import threading
import webbrowser
from argparse import ArgumentParser, BooleanOptionalAction
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command

from gm.accounts.link_tokens import links_stay_on_this_machine
from gm.management.commands import prepare
from gm.runtime import browser, server
from gm.settings import changeable, live
from gm.settings.environment import is_loopback


class Command(BaseCommand):
    help = "Run the site, with a Celery worker and beat in the same process."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default=server.LOOPBACK, help="address to listen on (%(default)s)")
        parser.add_argument("--base-url", metavar="ADDRESS", help="the address that players type")
        parser.add_argument("--local-network", action="store_true", help="let in phones on the same Wi-Fi")
        parser.add_argument(
            "--browser", action=BooleanOptionalAction, help="open the site (at a first start from a terminal)"
        )

    def handle(self, *args: Any, host: str, **options: Any) -> None:
        _take_options(options["base_url"], options["local_network"])
        listener = server.listen(host)
        call_command(prepared := prepare.Command(), stdout=self.stdout)
        if not is_loopback(host) and links_stay_on_this_machine():
            self.stderr.write(
                "Other machines are refused until BASE_URL is set to the address that they use."
            )
        if not is_loopback(host) and settings.BASE_URL.startswith("https:") and settings.PROXY_COUNT is None:
            self.stderr.write(
                "If the proxy is on another machine, set PROXY_COUNT=1, "
                "or one visitor's wrong passwords can lock another out."
            )
        if options["local_network"] and not settings.LOCAL_ADDRESS:
            self.stderr.write("This machine is on no local network. The site opens to one once it is.")
        self.stdout.write(f"Death Note GM is at {settings.BASE_URL}/ (Ctrl-C stops it).")
        self.stdout.flush()
        if options["browser"] or (options["browser"] is None and prepared.link and browser.is_at_hand()):
            # In a thread, since the call may last until the browser is closed.
            address = browser.address(prepared.link, host)
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run(listener)


def _take_options(base_url: str | None, local_network: bool) -> None:
    """Each stands for its variable, and so wins over the settings file."""
    if base_url:
        try:
            os.environ["BASE_URL"] = changeable.origin("--base-url", base_url)
        except changeable.BadSetting as error:
            raise CommandError(error) from None
    if local_network:
        os.environ["LOCAL_NETWORK"] = "yes"
    settings.UNDER_SERVE = True
    live.refresh(now=True)
