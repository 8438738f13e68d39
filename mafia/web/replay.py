"""The replay of a Mafia game: `gm.games.replay.ReplayPages`."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from django.utils.translation import gettext as _

from gm.contract.rules import Json
from gm.games.replay import Chapter, Replay
from mafia.replay import story
from mafia.rules.state import NIGHTS
from mafia.rules.view import view_from
from mafia.web.results import protocol
from mafia.web.results.finished import STYLES, FinishedGame
from mafia.wording import terms
from mafia.wording.events import Line


class ReplayPages:
    def __init__(self, replay: Replay) -> None:
        self.replay, self.finished = replay, FinishedGame(replay)
        self.pages = {"protocol": _("Protocol")}

    def page(self, name: str) -> Json:
        finished = self.finished
        if name == "protocol":
            return protocol.sheet(finished)
        told = story.periods(finished.state.variant, finished.logs, without=story.DETAILS)
        return finished.outcome() | {
            "styles": STYLES,
            "fates": finished.fates(finished.state),
            "periods": [self._told(period) for period in told],
        }

    def _told(self, period: story.Period) -> Json:
        times = (period.day, period.night)
        first = next(
            number
            for number, log in enumerate(self.finished.logs)
            if any((each["day"], each["night"]) == times and self._shown(each) for each in log)
        )
        return {
            "title": terms.word_time(*times),
            "address": self.replay.address(first),
            "lines": self._lines(entry.event for entry in period.entries),
        }

    def truth(self, number: int) -> Json:
        finished = self.finished
        log = finished.logs[number]
        return {
            "styles": STYLES,
            "lines": self._lines(event for event in log if event["code"] != "roll"),
            "sport": finished.sport,
            "rolls": self._lines(event for event in log if event["code"] == "roll"),
            "fates": finished.fates(finished.state_after(number)),
        }

    def belief(self, number: int, seat: int) -> Json:
        narrator, state = self.finished.narrator, self.finished.state_after(number)
        view, reports = view_from(state, seat), self.replay.reports(seat, number)
        secrets = [
            (turn, self._lines(event for event in events if event["to"] != "all"))
            for turn, events in reports.items()
            if turn < number
        ]
        return {
            "styles": STYLES,
            "lines": self._lines(reports.get(number, [])),
            "secrets": [(turn, lines) for turn, lines in secrets if lines],
            "seen": [
                {
                    "who": narrator.who(each.seat),
                    "face": narrator.face(each.seat, out=not each.alive),
                    "role": each.role,
                    "alive": each.alive,
                    "known": narrator.role(each.role) if each.role else terms.TEAMS.get(each.team or "", ""),
                    "hidden": "" if each.role else narrator.role(state.players[each.seat].role),
                }
                for each in view.seats
            ],
        }

    def chapters(self) -> Sequence[Chapter]:
        """The turns, grouped by day. At a live table most turns are a speech that left no trace."""
        game, logs = self.replay.game, self.finished.logs
        turns = [(0, "", _("Set-up"))] + [
            (number, *_titles(game.phase_names[number], logs[number]))
            for number in range(1, self.replay.last + 1)
            if not game.mode.at_table or any(map(self._shown, logs[number]))
        ]
        days = groupby(turns, lambda turn: turn[1])
        return [Chapter(title, {number: label for number, _day, label in its}) for title, its in days]

    def _shown(self, event: Json) -> bool:
        return not (self.replay.game.mode.at_table and story.spoken_aloud(event))

    def _lines(self, events: Iterable[Json]) -> list[Line]:
        return self.finished.narrator.lines(filter(self._shown, events))


def _titles(phase: str, log: Sequence[Json]) -> tuple[str, str]:
    """The titles of a turn's day and of the turn itself. A night closes the day of its number."""
    step, number, *speaker = phase.split()
    day = int(number)
    parts = [terms.word_time(day, True) if step in NIGHTS else str(terms.STEPS[step]), *speaker]
    # A ruling cuts a phase into two turns of one name.
    if any(event["code"] in ("foul", "pardoned", "disqualified") for event in log):
        parts.append(_("with a ruling"))
    return terms.word_time(day, False) if day else "", " · ".join(parts)
