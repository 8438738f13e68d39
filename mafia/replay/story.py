"""A game's logs, cut into days and nights. Pure."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from gm.contract.rules import Json
from mafia.rules.roles import BAZPORS, SPORT, Variant

_NEVER = {"roll", "dealt_by_hand", "dealt", "met", "speech", "over"}
#: What a protocol leaves out: `_NEVER`, and the events that another of the same game repeats.
_LEFT_OUT: dict[Variant, set[str]] = {
    SPORT: _NEVER | {"dawn", "exit"},
    BAZPORS: _NEVER | {"answer", "decided", "left"},
}
#: What a story can do without: the votes and the small print.
DETAILS = {"nominated", "tally", "ballot", "defendants", "special_vote", "shown", "void", "rejected", "muted"}


class Entry(NamedTuple):
    turn: int
    event: Json


@dataclass(frozen=True)
class Period:
    day: int
    night: bool
    entries: Sequence[Entry]


def periods(variant: Variant, logs: Iterable[Sequence[Json]], without: Collection[str] = ()) -> list[Period]:
    """The days and nights in which anything happened that a protocol keeps."""
    left_out = {*_LEFT_OUT[variant], *without}
    entries = (
        Entry(turn, event)
        for turn, log in enumerate(logs)
        for event in log
        if event["code"] not in left_out and event["data"].get("cause") != "disqualified"
    )
    timed = groupby(entries, lambda entry: (entry.event["day"], entry.event["night"]))
    return [Period(day, night, list(its)) for (day, night), its in timed]


def events_of(logs: Iterable[Sequence[Json]], code: str) -> list[Json]:
    return [event for log in logs for event in log if event["code"] == code]


def spoken_aloud(event: Json) -> bool:
    """Whether an event is a speech with no text, as every speech at a live table is."""
    return bool(event["code"] == "speech" and not event["data"]["text"].strip())
