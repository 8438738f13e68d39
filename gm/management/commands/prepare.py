from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from gm.accounts.registration import key_has_changed, new_set_up_link
from gm.runtime import server
from gm.settings import file
from gm.settings.environment import data_dir


class Command(BaseCommand):
    help = "Bring the database up to date and, while there is no account, print the first GM's link."

    def handle(self, *args: Any, **options: Any) -> None:
        server.migrate()
        if settings.SETTINGS_FILE:
            file.begin(settings.SETTINGS_FILE)
        if key_has_changed():
            self.stderr.write(
                f"{data_dir() / 'secret_key'} is not the key that this site was last used with. "
                "Put the old file back, if you have it, and start again. Otherwise everybody must sign in "
                "again, and invitations still work but cannot be shown again."
            )
        self.link = link = new_set_up_link()
        if link:
            self.stdout.write(f"Create the first GM with this link. It works once, for a day:\n  {link}")
