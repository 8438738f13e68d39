import webbrowser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from gm.accounts.registration import new_set_up_link
from gm.runtime import browser


class Command(BaseCommand):
    help = "Open the running site in the browser: at a new link for the first GM, while it has no account."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        if not browser.site_is_running():
            raise CommandError(f"The site is not running on port {settings.PORT}. `serve` starts it.")
        address = browser.address(new_set_up_link())
        self.stdout.write(address)
        webbrowser.open(address)
