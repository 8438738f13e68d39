"""The days as one seat has heard them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from gm.contract.rules import Json
from gm.models import Report, Turn
from mafia.rules.state import DEAL, NIGHTS
from mafia.rules.step import SpokenStep
from mafia.rules.steps import STEPS
from mafia.web.player.desk import Desk
from mafia.wording import terms
from mafia.wording.events import Line

#: A day's number, and whether it is the night after it.
Time = tuple[int, bool]


@dataclass(frozen=True)
class Passage:
    """What one turn added."""

    time: Time
    step: str
    lines: list[Line]
    #: Private lines are kept apart, so that a glance at a player's screen shows nothing of his role.
    secrets: list[Line]
    #: The turn's report, which holds what the GM wrote.
    report: Report | None = None

    @property
    def dawned(self) -> bool:
        return any(line.code == "dawn" for line in self.lines)

    @property
    def is_empty(self) -> bool:
        report = self.report
        return not (self.lines or (report and (report.news or report.note or report.answer)))


@dataclass(frozen=True)
class Chapter:
    title: str
    #: Each run of one step, under a heading if it is one of speeches.
    parts: list[tuple[str, list[Passage]]]


def when(turn: Turn) -> tuple[Time, str]:
    """A turn's time and step. The deal counts as a part of the introduction night."""
    if not turn.number:
        return (0, True), DEAL
    step, day, *_speaker = turn.phase.name.split()
    return (int(day), step in NIGHTS), step


def chapters(desk: Desk, first: Time, last: Time) -> list[Chapter]:
    return _chapters(desk, _passages(desk, lambda turn: first <= when(turn)[0] <= last))


def since_last_move(desk: Desk) -> list[Chapter]:
    """From the last turn in which the seat had a part. One who is out gets only the latest."""
    moved = (each.turn.number for each in desk.reports if desk.seat.out or each.turn.is_for(desk.seat))
    first = max(moved, default=0)
    return _chapters(desk, _passages(desk, lambda turn: turn.number >= first))


def _chapters(desk: Desk, passages: Iterable[Passage]) -> list[Chapter]:
    heard = [each for each in passages if not each.is_empty]
    return [
        Chapter(
            terms.word_time(*time),
            [(_heading(desk, step), list(run)) for step, run in groupby(its, lambda each: each.step)],
        )
        for time, its in groupby(heard, lambda each: each.time)
    ]


def _heading(desk: Desk, step: str) -> str:
    return str(terms.STEPS[step]) if isinstance(STEPS[desk.view.variant].get(step), SpokenStep) else ""


def _passages(desk: Desk, wanted: Callable[[Turn], bool]) -> Iterator[Passage]:
    told = [(report.turn, report.events, report) for report in desk.reports]
    for turn, events, report in [*told, (desk.turn, list(_posted(desk)), None)]:
        if wanted(turn):
            time, step = when(turn)
            lines = desk.narrator.lines(events)
            public = [line for line in lines if line.audience is None]
            yield Passage(time, step, public, [line for line in lines if line.audience], report)


def _posted(desk: Desk) -> Iterator[Json]:
    """The open turn's posts, as its report will tell them."""
    for seat, post in desk.posts.items():
        if seat not in desk.view.muted:
            yield _event("speech", seat=seat, step=desk.view.step, text=post.get("speech", ""))
        if "nominate" in post:
            yield _event("nominated", seat=seat, nominee=post["nominate"])
        if "best_move" in post:
            yield _event("best_move", seat=seat, named=sorted(post["best_move"]))
        if seat in desk.view.muted:
            yield _event("muted", seat=seat)


def _event(code: str, **data: object) -> Json:
    return {"code": code, "data": data, "to": "all"}
