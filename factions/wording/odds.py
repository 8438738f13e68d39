"""Words for an order's odds, and for what a fight risks."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext, pgettext

from factions.advice.odds import Odds
from factions.advice.risks import Risk
from factions.web.orders.description import Description
from factions.wording import terms


@dataclass(frozen=True)
class Share:
    """One outcome's stretch of a bar, in percent."""

    outcome: str
    start: str
    width: str


@dataclass(frozen=True)
class FightTable:
    columns: Sequence[str]
    #: Each defender with his dice, and then a cell for each column.
    rows: Sequence[tuple[str, int, Sequence[str]]]


@dataclass(frozen=True)
class WordedOdds:
    heading: str
    figures: Sequence[tuple[object, str]]
    #: Where the figures are all the outcomes of one roll, the share of each.
    shares: Sequence[Share] = ()
    #: The odds themselves, if they are a fight's. A long list never asks for their table.
    fight: Odds | None = None

    @cached_property
    def table(self) -> FightTable | None:
        return _fight(self.fight) if self.fight else None

    @property
    def in_brief(self) -> Sequence[tuple[object, str]]:
        return self.figures if self.fight else self.figures[:1]

    @property
    def legend(self) -> list[tuple[str, object, str]]:
        """Each figure after the outcome that colours it in the bar, if there is one."""
        outcomes = [share.outcome for share in self.shares] or [""] * len(self.figures)
        return [(outcome, *figure) for outcome, figure in zip(outcomes, self.figures, strict=True)]


def percent(chance: Fraction, steps: int = 1000) -> str:
    """A chance to a tenth of a percent or, in 100 steps, to a whole one. Never rounded to a certainty."""
    near = round(chance * steps)
    sign = "<" if near == 0 < chance else ">" if near == steps and chance < 1 else ""
    tenths = (min(max(near, 1), steps - 1) if sign else near) * 1000 // steps
    return f"{sign}{number_format(tenths / 10, 1 if tenths % 10 else 0)}%"


def word_odds(odds: Odds, description: Description) -> WordedOdds:
    if odds.risks:
        return WordedOdds(_heading(odds), _spans(odds), fight=odds)
    chances, averages = description.chances, description.averages
    if odds.orders > 1:
        chances = {**chances, **description.chances_apart}
    figures = [
        (chances[name], percent(value)) if name in chances else (averages[name], _amount(value))
        for name, value in odds.figures.items()
    ]
    whole = description.outcomes_add_up and odds.orders == 1
    return WordedOdds(_heading(odds), figures, list(_shares(odds)) if whole else ())


def _heading(odds: Odds) -> str:
    heading = gettext("For each culprit, %(dice)s") if odds.per_culprit else "%(dice)s"
    if odds.if_faction and odds.rescue:
        heading = gettext("If the captor is %(faction)s, %(dice)s")
    elif odds.if_faction:
        heading = gettext("If the target is of %(faction)s, %(dice)s")
    elif odds.if_notebook:
        heading = gettext("If a notebook is passed to you, %(dice)s")
    return heading % {"dice": _pool(odds), "faction": odds.if_faction}


def _pool(odds: Odds) -> str:
    if odds.orders == 1:
        return terms.dice(odds.dice)
    if odds.risks:
        text = ngettext("The first of %(number)s fight", "The first of %(number)s fights", odds.orders)
    else:
        text = ngettext("%(dice)s in %(number)s order", "%(dice)s in %(number)s orders", odds.orders)
    return text % {"dice": terms.dice(odds.dice), "number": odds.orders}


def _amount(value: Fraction) -> str:
    return number_format(round(value * 10) / 10, 1)


def _shares(odds: Odds) -> Iterator[Share]:
    start = Fraction()
    for outcome, chance in odds.figures.items():
        yield Share(outcome, f"{float(start):.1%}", f"{float(chance):.1%}")
        start += chance


def _whole(chance: Fraction) -> str:
    return percent(chance, 100)


def _columns(odds: Odds) -> dict[str, Callable[[Risk], str]]:
    """Winning comes first and the losses last. Between them is what the attack is for."""
    win = pgettext("odds", "he is freed") if odds.rescue else pgettext("odds", "you win")
    columns: dict[str, Callable[[Risk], str]] = {win: lambda risk: _whole(risk.win)}
    if any(risk.prisoner for risk in odds.risks):
        columns[pgettext("odds", "a prisoner")] = lambda risk: _whole(risk.prisoner)
    elif not odds.rescue:
        columns[pgettext("odds", "he dies")] = lambda risk: _whole(risk.falls)
    return columns | {
        pgettext("odds", "your losses"): lambda risk: _amount(risk.losses) if risk.losses else "0"
    }


def _spans(odds: Odds) -> list[tuple[str, str]]:
    """Winning and losses, from the least to the most."""
    (win, chance), *_between, (losses, amount) = _columns(odds).items()
    easiest, hardest = odds.risks[0], odds.risks[-1]

    def span(least: str, most: str) -> str:
        # After a dash, ">" would make an arrow.
        top = most.removeprefix(">")
        return least if least in (most, top) else f"{least.removesuffix('%')}\N{EN DASH}{top}"

    return [(win, span(chance(hardest), chance(easiest))), (losses, span(amount(easiest), amount(hardest)))]


def _fight(odds: Odds) -> FightTable:
    columns = _columns(odds)
    rows = [
        (_defender(risk, odds), risk.defence_dice, [cell(risk) for cell in columns.values()])
        for risk in odds.risks
    ]
    return FightTable(list(columns), rows)


def _defender(risk: Risk, odds: Odds) -> str:
    if odds.rescue:
        guards = {
            "weak": gettext("a weak guard"),
            "middling": gettext("a middling guard"),
            "guarded": gettext("two guards"),
        }
        return guards[risk.against]
    defenders = {
        "known": terms.class_name(risk.defenders[0]),
        "weak": gettext("a weak one"),
        "middling": gettext("a middling one"),
        "guarded": gettext("a guarded one"),
    }
    return defenders[risk.against]
