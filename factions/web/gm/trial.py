"""“Try these rules”: its part of the rules' form, and what the bots' games came to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext, pgettext_lazy

from factions import trials
from factions.bot import TURN_LIMIT
from factions.limits import MAX_TRIAL_GAMES, MAX_TRIAL_OF_A_KIND, MAX_TRIAL_SECONDS, MAX_TRIAL_TURNS
from factions.models import Trial
from factions.rules.founding import check_line_up
from factions.rules.refusals import Refusal
from factions.rules.world import KINDS, Kind, Settings
from factions.simulator.child import Job
from factions.simulator.scores import Score, summary
from factions.wording import terms
from gm.games.permissions import reader
from gm.models import User
from gm.turns.locking import Conflict
from gm.web import charts

_CAUSES = {
    "notebook": pgettext_lazy("cause of death", "Notebook"),
    "fight": pgettext_lazy("cause of death", "Fight"),
    "execution": pgettext_lazy("cause of death", "Execution"),
}


class Bar(NamedTuple):
    title: object
    number: int
    percent: int


@dataclass
class Figures:
    trial: Trial

    def __post_init__(self) -> None:
        self.scores = [Score(*each) for each in self.trial.scores]
        self.total = summary(self.scores) if self.scores else {}

    @property
    def cut_short(self) -> bool:
        return not self.trial.running and len(self.scores) < self.trial.games

    @property
    def median(self) -> int:
        return round(float(self.total["median_turns"]))

    def length(self) -> charts.Panel:
        """The share of all games that had a winner by each turn."""
        won, last = [each.turns for each in self.scores if each.winner], max(e.turns for e in self.scores)
        shares = {
            turn: round(100 * sum(e <= turn for e in won) / len(self.scores)) for turn in range(last + 1)
        }
        return charts.panels([charts.Series(gettext("Games won by that turn, %"), 1, shares)], last)[0]

    def bar_charts(self) -> list[tuple[str, list[Bar]]]:
        total = self.total
        wins: list[tuple[object, int]] = [
            (terms.KINDS[kind], number) for kind, number in total["wins"].items()
        ]
        wins.append((gettext("No winner"), total["games"] - total["decided"]))
        deaths = [(_CAUSES[cause], number) for cause, number in total["deaths"].items()]
        return [(gettext("Who won"), _bars(wins)), (gettext("Causes of death"), _bars(deaths))]


def _bars(numbers: Sequence[tuple[object, int]]) -> list[Bar]:
    whole = sum(number for _title, number in numbers) or 1
    return [Bar(title, number, round(100 * number / whole)) for title, number in numbers]


def _how_many(label: object) -> forms.TypedChoiceField:
    choices = [(number, number) for number in range(MAX_TRIAL_OF_A_KIND + 1)]
    return forms.TypedChoiceField(label=str(label), choices=choices, coerce=int, initial=1)


class TrialForm(forms.Form):
    """How many factions of each kind play. It never keeps the rules beside it from being saved."""

    prefix = "trial"
    use_required_attribute = False
    most_games, most_seconds = MAX_TRIAL_GAMES, MAX_TRIAL_SECONDS

    def __init__(self, sent: Mapping[str, object]) -> None:
        super().__init__({f"trial-{kind}": sent.get(f"trial-{kind}", 1) for kind in KINDS})
        self.fields = {kind: _how_many(terms.KINDS[kind]) for kind in KINDS}
        self.figures: Figures | None = None

    def show(self, gm: User, rules: Settings | None, start: bool) -> None:
        """Find the trial of these rules, or with `start` begin it. None stands for rules with errors."""
        try:
            job = self._job(rules)
            trial = trials.start(gm, job) if start else trials.find(gm, trials.key_of(job))
        except Conflict as conflict:
            if start:
                self.add_error(None, str(conflict))
        else:
            self.figures = Figures(trial) if trial else None

    def _job(self, rules: Settings | None) -> Job:
        if not (self.is_valid() and rules):
            raise Conflict("invalid", gettext("Correct what is marked on this page first."))
        kinds: list[Kind] = [
            kind for nth in range(MAX_TRIAL_OF_A_KIND) for kind in KINDS if self.cleaned_data[kind] > nth
        ]
        try:
            check_line_up(kinds)
        except Refusal:
            text = gettext("Choose at least two factions, and at least one that is not police.")
            raise Conflict("line_up", text) from None
        for kind in kinds:
            if not rules.can_found(kind):
                text = gettext("%(kind)s: under these rules such a faction can buy nobody at the start.")
                raise Conflict("line_up", text % {"kind": terms.KINDS[kind]})
        limit = min(rules.turn_limit or TURN_LIMIT, MAX_TRIAL_TURNS)
        return Job(replace(rules, turn_limit=limit), tuple(kinds), MAX_TRIAL_GAMES)


def progress(request: HttpRequest) -> HttpResponse:
    """The figures alone, which the page's script asks for while the games go on."""
    trial = trials.find(reader(request), request.GET.get("key", "").replace("\0", ""))
    return render(request, "gm/death-note/trial_figures.html", {"figures": trial and Figures(trial)})
