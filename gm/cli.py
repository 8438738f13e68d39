"""The entry point behind `manage.py` and `deathnote-gm`."""

import io
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

# The demo has its own data, and the others here must not make a data folder.
_SETTINGS = {"demo": "demo"} | dict.fromkeys(
    ("adjudicate", "simulate", "verify", "help", "makemessages"), "base"
)


def main() -> None:
    # A console that cannot show Cyrillic must not stop a command.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    asks_for_help = len(sys.argv) < 2 or {"-h", "--help", "--version"}.intersection(sys.argv)
    command = "help" if asks_for_help else sys.argv[1]
    # What it prints is a file, which is UTF-8 whatever the console is.
    if command == "export_game" and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    os.environ["DJANGO_SETTINGS_MODULE"] = f"gm.settings.{_SETTINGS.get(command, 'site')}"
    try:
        # Read here, since Django would hide a fault in the settings behind "unknown command".
        __import__(os.environ["DJANGO_SETTINGS_MODULE"])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        execute_from_command_line(sys.argv)
    except KeyboardInterrupt:
        sys.exit(130)
