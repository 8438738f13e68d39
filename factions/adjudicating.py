"""`manage.py adjudicate` for Death Note scenarios."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from factions.class_table import Brought, class_table_in
from factions.rules import report
from factions.rules.classes import DEFAULT_TABLE, ClassTable
from factions.scenario import Adjudication, adjudicate
from factions.wording.changes import changes
from factions.wording.reading import word_doubt
from factions.wording.review import steps
from factions.wording.text import Line
from gm.contract.matching import tidy
from gm.contract.rules import Json
from gm.files.reading import BadFile, opened
from gm.registry import Verdict
from gm.wording.text import plain

OPTIONS = {"classes": {"type": Path, "metavar": "TABLE.csv", "help": "your own class table, CSV or xlsx"}}


def verdict(scenario: Json, options: Mapping[str, Any]) -> Verdict:
    classes = options.get("classes")
    brought = _brought(classes) if classes else Brought(DEFAULT_TABLE, [], [])
    adjudication = adjudicate(scenario, brought.table)
    unused = (
        [f"\nColumns of {classes} that are not used: {', '.join(brought.unused)}"] if brought.unused else []
    )
    return Verdict(adjudication.summary, "\n".join([*_account(adjudication), *unused]))


def table_in(path: Path) -> ClassTable:
    return _brought(path).table


def _brought(path: Path) -> Brought:
    try:
        with opened(path) as file:
            return class_table_in(file)
    except BadFile as error:
        raise BadFile(f"{path}: {error}") from None


def _account(adjudication: Adjudication) -> Iterator[str]:
    for name, reading in adjudication.readings.items():
        for piece in reading.unread:
            yield f"\nNot read, of {name}: {tidy(reading.shown(piece))}\n  {word_doubt(reading, piece)}"
    for step in steps(report.log(adjudication.result.events)):
        yield f"\n{step.title}"
        for order in step.orders:
            group = f" ({', '.join(order.by)})" if order.by else ""
            title = f"{order.faction} {order.number}. {plain(order.title)}{group}"
            yield f"  {title}: {order.status} [rule {order.rule}]"
            yield from (f"      {_line(line)}" for line in order.lines)
        yield from (f"  {_line(line)}" for line in step.lines)
    yield "\nWhat changes"
    for faction, lines in changes(adjudication.before, adjudication.result.world):
        yield from (f"  {faction.name}: {_line(line)}" for line in lines)
    for place in adjudication.unused:
        yield f"\nIgnored, since that roll never happened: {place}"


def _line(line: Line) -> str:
    parts = [f"[{line.audience}]" if line.audience else "", plain(line.text), *map(str, line.faces)]
    return " ".join(filter(None, [*parts, f"({line.mark})" if line.mark else ""]))
