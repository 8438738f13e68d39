import json
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from factions.adjudicating import table_in
from factions.bot import TURN_LIMIT
from factions.limits import MAX_TURN
from factions.rules.classes import DEFAULT_TABLE, ClassTable, open_to
from factions.rules.world import KINDS, Kind, Settings
from factions.simulator.scores import summary
from factions.simulator.series import Series, on_all_cores
from gm.contract.limits import MAX_SEATS
from gm.contract.rules import Json
from gm.files.reading import BadFile

MAX_GAMES = 1_000_000


class Command(BaseCommand):
    help = "Let bots play each other many times. Needs no database."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--games", type=partial(_count, MAX_GAMES), default=100, metavar="N", help="how many (100)")
        add("--seed", default="1", metavar="S", help="any text; the same seed gives the same games (1)")
        add("--factions", type=_kinds, default=KINDS, metavar="KINDS", help="who plays (sect,mafia,police)")
        add("--classes", type=Path, metavar="CSV", help="a class table of your own")
        add("--no-informers", action="store_false", dest="informers", help="play without informers")
        add(
            "--turns", type=partial(_count, MAX_TURN), default=TURN_LIMIT, metavar="N", help="turn limit (40)"
        )
        add("--export", type=Path, metavar="DIR", help="write each game there, in the export format")
        add("--json", action="store_true", dest="as_json", help="print one JSON object")

    def handle(
        self, *args: Any, games: int, classes: Path | None, export: Path | None, **options: Any
    ) -> None:
        settings = Settings(
            classes=_table(classes, options["factions"]),
            informers=options["informers"],
            turn_limit=options["turns"],
        )
        series = Series(str(options["seed"]), games, settings, export, options["factions"])
        try:
            if export:
                export.mkdir(parents=True, exist_ok=True)
            results = on_all_cores(series.play, games)
            # On standard error, so that the result can be piped.
            total = summary(list(tqdm(results, total=games, unit="game", file=sys.stderr, disable=None)))
        except KeyboardInterrupt:
            self.stderr.write("Stopped before all the games were played.")
            raise
        except OSError as error:
            raise CommandError(f"Cannot write to {error.filename or export}: {error.strerror}.") from None
        self.stdout.write(json.dumps(total) if options["as_json"] else "\n".join(_account(total)))


def _count(most: int, text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= most):
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1 to {most}")
    return int(text)


def _kinds(text: str) -> list[Kind]:
    kinds: list[Kind] = []
    for word in text.split(","):
        if (kind := word.strip().lower()) not in KINDS:
            raise ArgumentTypeError(f"{word!r} is not one of {', '.join(KINDS)}")
        kinds.append(KINDS[KINDS.index(kind)])
    if not 2 <= len(kinds) <= MAX_SEATS:
        raise ArgumentTypeError(f"a game has 2 to {MAX_SEATS} factions, not {len(kinds)}")
    if set(kinds) == {"police"}:
        raise ArgumentTypeError("police need a sect or a mafia to play against")
    return kinds


def _table(path: Path | None, kinds: Sequence[Kind]) -> ClassTable:
    try:
        table = table_in(path) if path else DEFAULT_TABLE
    except BadFile as error:
        raise CommandError(error) from None
    settings = Settings(classes=table)
    for kind in kinds:
        if not settings.can_found(kind):
            if not open_to(table, kind):
                raise CommandError(f"{path}: no class is open to a {kind}")
            cheapest, coins = table[settings.cheapest(kind)].price, settings.coins(kind)
            raise CommandError(
                f"{path}: the cheapest class costs {cheapest}, but a {kind} starts with {coins} coins"
            )
    return table


def _account(total: Json) -> Iterator[str]:
    games = total["games"]
    yield f"Games         {games}"
    yield f"Decided       {total['decided']} ({total['decided'] / games:.0%})"
    yield f"Median turns  {total['median_turns']:g}"
    for kind, wins in total["wins"].items():
        yield f"{kind.capitalize() + ' wins':13} {wins} ({wins / games:.0%})"
    dead = sum(total["deaths"].values())
    causes = (f"{cause} {deaths} ({deaths / max(dead, 1):.0%})" for cause, deaths in total["deaths"].items())
    yield f"Deaths        {', '.join(causes)}"
