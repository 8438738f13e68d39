import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from gm.nodes import Node
from gm.registry import KINDS, Verdict
from gm.userfiles import BadFile, read_toml


class Command(BaseCommand):
    help = "Resolve scenario files with the engine of real turns. Needs no database and writes nothing."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("scenarios", nargs="+", type=Path, metavar="SCENARIO.toml")
        parser.add_argument("--classes", type=Path, metavar="TABLE.csv", help="a class table of your own")
        parser.add_argument("--json", action="store_true", dest="as_json", help="one JSON object a file")

    def handle(
        self, *args: Any, scenarios: list[Path], classes: Path | None, as_json: bool, **options: Any
    ) -> None:
        failed = False
        for path in scenarios:
            try:
                verdict = _adjudicate(path, classes)
            except BadFile as error:
                failed = True
                verdict = Verdict({"error": str(error)}, f"Error: {error}")
            self.stdout.write(json.dumps(verdict.summary) if as_json else f"== {path}\n{verdict.account}\n\n")
        if failed:
            sys.exit(1)


def _adjudicate(path: Path, classes: Path | None) -> Verdict:
    scenario = read_toml(path)
    default = next(iter(KINDS))
    game = Node(scenario)["game"]
    key = game.choice(list(KINDS)) if game.given else default
    try:
        return KINDS[key].adjudicate(scenario | {"game": key}, classes)
    except BadFile as error:
        if game.given or "; the keys here are game, " not in str(error):
            raise
        raise BadFile(f"{error} (with no game key, the file is read as {default})") from None
