from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from gm import server
from gm.services.accounts import new_set_up_link


class Command(BaseCommand):
    help = "Bring the database up to date and, while there is no account, print the first GM's link."

    def handle(self, *args: Any, **options: Any) -> None:
        server.migrate()
        if settings.BASE_URL.startswith("https:") and not settings.PROXY_COUNT:
            self.stderr.write(
                "Behind a proxy, set PROXY_COUNT=1, or one visitor's wrong passwords can lock another out."
            )
        if link := new_set_up_link():
            self.stdout.write(f"Create the first GM with this link. It works once, for a day:\n  {link}")
