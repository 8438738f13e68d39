"""`manage.py adjudicate` for Mafia scenarios."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

from gm.contract.rules import Json
from gm.registry import Verdict
from gm.wording.text import plain
from mafia.rules.roles import Variant
from mafia.scenario.reading import read
from mafia.scenario.running import ScenarioRun
from mafia.wording.events import Narrator
from mafia.wording.terms import word_time


def verdict(variant: Variant, scenario: Json, options: Mapping[str, Any]) -> Verdict:
    played = ScenarioRun(read(variant, scenario))
    summary = played.summary()
    return Verdict(summary, "\n".join(_account(played, summary)))


def _account(played: ScenarioRun, summary: Json) -> Iterator[str]:
    narrator = Narrator.of(played.state)
    for (day, night), events in groupby(played.events, lambda event: (event["day"], event["night"])):
        if day:
            yield f"\n{word_time(day, night)}"
            for line in narrator.lines(events):
                yield f"  {plain(line.text).strip()}"
                yield from (f"      {plain(row.label)}: {plain(row.voters)}" for row in line.rows)
    yield f"\nWinner: {summary['winner']}"
    if summary["rejected"]:
        yield f"Skipped as illegal: {', '.join(summary['rejected'])}"
    yield from (f"Ignored: {remark}." for remark in played.unused)
    if "points" in summary:
        yield "Points: " + ", ".join(f"seat {seat}: {each}" for seat, each in enumerate(summary["points"], 1))
