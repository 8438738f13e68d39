import json
import sys
from argparse import ArgumentParser
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from gm.files.nodes import Node
from gm.files.reading import BadFile, read_toml
from gm.registry import KINDS, Verdict


class Command(BaseCommand):
    help = "Resolve scenario files with the engine of real turns. Needs no database and writes nothing."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("scenarios", nargs="+", type=Path, metavar="SCENARIO.toml")
        for kind in KINDS.values():
            for name, details in kind.tools.adjudicate_options.items():
                parser.add_argument(f"--{name}", **details)
        parser.add_argument("--json", action="store_true", dest="as_json", help="one JSON object a file")

    def handle(self, *args: Any, scenarios: list[Path], as_json: bool, **options: Any) -> None:
        failed = False
        for path in scenarios:
            try:
                verdict = _adjudicate(path, options)
            except BadFile as error:
                failed = True
                verdict = Verdict({"error": str(error)}, f"Error: {error}")
            self.stdout.write(json.dumps(verdict.summary) if as_json else f"== {path}\n{verdict.account}\n\n")
        if failed:
            sys.exit(1)


def _adjudicate(path: Path, options: Mapping[str, Any]) -> Verdict:
    scenario = read_toml(path)
    runners = {key: kind.tools.adjudicate for key, kind in KINDS.items() if kind.tools.adjudicate}
    default = next(iter(runners))
    game = Node(scenario)["game"]
    key = game.choice(list(runners)) if game.given else default
    try:
        return runners[key](scenario | {"game": key}, options)
    except BadFile as error:
        if game.given or not str(error).startswith(tuple(f"{key}: unknown key" for key in scenario)):
            raise
        raise BadFile(f"{error} (with no game key, the file is read as {default})") from None
