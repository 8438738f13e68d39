"""The dossier's first page: its cases, each with the next step, and below them whoever is in none."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.template.loader import render_to_string

from factions.advice.cases import Case, Casebook, Stage, Suspect
from factions.advice.dossier import GRADES, Claim
from factions.web.player.desk import Desk
from factions.web.player.steps import Step, Steps
from factions.wording import cases as words
from factions.wording import terms
from gm.contract.matching import find
from gm.contract.rules import Json

# Each has a face, and a page should have no more than about thirty.
CASES_A_PAGE = 6
LOOSE_A_PAGE = 9
SPONSORS_A_PAGE = 6
SUSPECTS_A_CASE = 4
NAMES_A_SUSPECT = 3

Value = TypeVar("Value")


@dataclass
class Hunt:
    """A suspect, with his names and what can be done about him."""

    suspect: Suspect
    steps: list[Step]

    @property
    def code(self) -> str:
        return self.suspect.file.title

    @property
    def over(self) -> bool:
        return self.suspect.stage == Stage.OVER

    @property
    def named(self) -> bool:
        return self.suspect.stage == Stage.NAMED

    @cached_property
    def names(self) -> list[Json]:
        claims = sorted(self.suspect.file.about("name"), key=_worth)[:NAMES_A_SUSPECT]
        return [
            {
                "claim": claim,
                "killed": self._written("name_killed", claim),
                "failed": self._written("name_failed", claim),
            }
            for claim in claims
        ]

    def _written(self, outcome: str, name: Claim) -> Claim | None:
        return next((c for c in self.suspect.file.about(outcome) if find(c.value, [name.value])), None)

    @property
    def killing(self) -> Claim | None:
        """The writing that he died of."""
        sure = (name["killed"] for name in self.names if name["claim"].grade == "confirmed")
        return next(sure, None)

    @property
    def rumoured_factions(self) -> list[Claim]:
        return [claim for claim in self.suspect.file.about("faction") if not claim.refuted]

    @property
    def class_(self) -> str:
        return terms.class_name(self.suspect.file.confirmed("class") or "")

    @cached_property
    def by_kind(self) -> dict[str, Step]:
        return {step.do: step for step in reversed(self.steps)}

    @property
    def next(self) -> Step | None:
        """What is already ordered against him, or else the most useful order."""
        steps = [] if self.over else [step for step in self.steps if step.do != "find_faction"]
        return min(steps, key=lambda step: not step.ordered, default=None)

    @property
    def after_next(self) -> list[Step]:
        first = self.next
        return [step for step in self.steps if step is not first and step.do != "find_faction"]

    @property
    def blow(self) -> Step | None:
        """The last step of his hunt."""
        return next((s for s in self._blows if s.ordered), self._blows[0] if self._blows else None)

    @property
    def other_blows(self) -> list[Step]:
        return [step for step in self._blows if step is not self.blow]

    @cached_property
    def _blows(self) -> list[Step]:
        return [] if self.over else [step for step in self.steps if not step.do.startswith("find_")]


def _worth(name: Claim) -> tuple[bool, int, int]:
    return name.refuted, GRADES.index(name.grade), -name.turn


def cases_page(desk: Desk, context: Json) -> HttpResponse:
    number = desk.request.GET.get("page")
    key = ("cases", number, desk.titled_notes, desk.plan, desk.viewing, desk.may_send)
    return desk.render("cases", context | {"book": desk.from_dossier(key, lambda: _book(desk, number))})


def _book(desk: Desk, number: str | None) -> str:
    book, steps = Casebook(desk.view, desk.dossier), Steps(desk)
    cases = Paginator(book.cases(), CASES_A_PAGE)
    loose = Paginator(book.loose(), LOOSE_A_PAGE)
    sponsors = Paginator(book.sponsors(), SPONSORS_A_PAGE)
    longest = max(cases.num_pages, loose.num_pages, sponsors.num_pages)
    page = Paginator(range(longest), 1).get_page(number)

    def shown(pager: "Paginator[Value]") -> list[Value]:
        return list(pager.page(page.number)) if page.number <= pager.num_pages else []

    context = {
        "desk": desk,
        "seat": desk.seat,
        "game": desk.seat.game,
        "page": page,
        "writes": book.writes,
        "cases": [_case(book, steps, case) for case in shown(cases)],
        "loose": [_hunt(book, steps, suspect) for suspect in shown(loose)],
        "stray_notes": len(desk.dossier.files("note")),
        "loose_count": loose.count + sponsors.count,
        "loose_state": next((words.pressing(each.stage, book.writes) for each in shown(loose)), ""),
        "sponsors": [(rival, target, steps.among([target])) for rival, target in shown(sponsors)],
    }
    return render_to_string("player/death-note/cases/book.html", context)


def _hunt(book: Casebook, steps: Steps, suspect: Suspect) -> Hunt:
    return Hunt(suspect, steps.among(book.orders(suspect.file)))


def _case(book: Casebook, steps: Steps, case: Case) -> Json:
    return {
        "case": case,
        "title": words.title(case),
        "state": words.state(case, book.writes),
        "closed": case.stage == Stage.OVER,
        "pressing": bool(words.pressing(case.stage, book.writes)),
        "unsolved": case.stage == Stage.UNSOLVED or not case.suspects,
        "steps": {step.do: step for step in steps.among(book.orders(case.file))},
        "hunts": [(claim, _hunt(book, steps, each)) for claim, each in case.suspects[:SUSPECTS_A_CASE]],
        "more": len(case.suspects[SUSPECTS_A_CASE:]),
    }
