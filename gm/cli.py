"""The entry point behind `manage.py` and `deathnote-gm`."""

import io
import os
import sys
from importlib.metadata import version
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, execute_from_command_line
from django.db import DatabaseError

#: The help's list of commands. In Django's own, ours are lost among thirty that no GM needs.
COMMANDS = {
    "demo": "try it: play against bots, or look into games under way",
    "serve": "run your own site",
    "open": "show the running site in the browser",
    "backup": "copy the site's SQLite database",
    "changepassword": "set a new password for an account",
    "axes_reset": "lift all sign-in lockouts",
    "export_game": "write a game to a file",
    "import_game": "make a game from such a file",
    "verify": "check the dice and the results in such a file",
    "adjudicate": "resolve a what-if turn from a scenario file",
    "simulate": "let bots play many games, to try a class table",
    "move_to_postgres": "copy the whole site from SQLite to PostgreSQL",
    "prepare": "migrate, and print the first GM's link (part of serve)",
    "courier": "send notices, and run the Telegram bot (part of serve)",
    "check": "with --deploy, check the settings of a public site",
}

# The demo has its own data, and the others here must not make a data folder.
_SETTINGS = {"demo": "demo"} | dict.fromkeys(
    ("adjudicate", "simulate", "verify", "help", "makemessages"), "base"
)
_DJANGOS_OPTIONS = "--version --verbosity --settings --pythonpath --no-color --force-color"


def main() -> None:
    # A console that cannot show Cyrillic must not stop a command.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    words = sys.argv[1:]
    if "--version" in words or words == ["version"]:
        print(f"deathnote-gm {version('deathnote-gm')}")
    elif {"help", "-h", "--help"}.issuperset(words):
        print(_usage(Path(sys.argv[0]).name))
    else:
        _run("help" if {"-h", "--help"}.intersection(words) else words[0])


def _usage(program: str) -> str:
    listed = "".join(f"  {name:18}{about}\n" for name, about in COMMANDS.items())
    return f"usage: {program} COMMAND\n\n{listed}\n`{program} COMMAND --help` tells more."


def _run(command: str) -> None:
    # What it prints is a file, which is UTF-8 whatever the console is.
    if command == "export_game" and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    os.environ["DJANGO_SETTINGS_MODULE"] = f"gm.settings.{_SETTINGS.get(command, 'site')}"
    try:
        # Read here, since Django would hide a fault in the settings behind "unknown command".
        __import__(os.environ["DJANGO_SETTINGS_MODULE"])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    # Django's common options still work, but would crowd a command's own options out of its help.
    BaseCommand.suppressed_base_arguments = set(_DJANGOS_OPTIONS.split())
    try:
        execute_from_command_line(sys.argv)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would fail again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except DatabaseError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"Cannot use the database: {str(error).strip()}\nCheck DATA_DIR and DATABASE_URL.")
