"""What the bot makes of its faction's dossier and reports. Every figure here is a guess."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from factions.advice.dossier import Dossier, File, from_reports, from_view
from factions.bot.jobs import Group
from factions.rules.classes import Skill
from factions.rules.view import View
from factions.rules.world import Mode
from gm.contract.matching import fold
from gm.contract.rules import Json

#: A faction's reports, by turn.
Reports = Mapping[int, Sequence[Json]]

#: About every second unconfirmed answer is a lie (9.2).
UNCONFIRMED = 0.5
#: The chance that what was so a turn ago still is: others are killing too.
STILL_TRUE = 0.92
#: How many of each sort of lead are followed at a time.
SHORTLIST = 12


class Suspect(NamedTuple):
    code: str
    #: The chance that he is a living enemy.
    trust: float
    file: File


class Intel:
    def __init__(self, view: View, reports: Reports) -> None:
        self.view = view
        self.table = view.settings.classes
        self.reports = reports
        self.dossier = Dossier([*from_view(view), *from_reports(reports)], {})
        #: The unit in which the bot thinks, so that it plays any class table.
        self.average_price = fmean(stats.price for stats in self.table.values())
        #: Prisoners need a guard, whom only a large faction can spare.
        self.mode: Mode = "capture" if len(view.free) > 4 else "kill"

    def dice(self, group: Group, skill: Skill) -> int:
        return sum(getattr(self.table[member.class_], skill) for member in group)

    def enmity(self, faction: str | None) -> float:
        """How much it helps towards victory to hurt that faction (10.2)."""
        other = next((each for each in self.view.factions if each.name == faction), None)
        if other is None:
            return 1
        if other.out or other.name == self.view.name or other.kind == self.view.kind == "police":
            return 0
        return 0.3 if other.npc and self.view.kind != "police" else 1

    @cached_property
    def has_allies(self) -> bool:
        return not all(map(self.enmity, self.view.rivals))

    @cached_property
    def suspects(self) -> list[Suspect]:
        """Living enemies whose codes are known, the likeliest first."""
        known = {fold(each.code) for each in self.view.roster} | {
            fold(each.code) for each in self.view.captives
        }
        files = (file for file in self.dossier.files("suspect") if fold(file.title) not in known)
        found = (Suspect(file.title, self._trust(file), file) for file in files)
        return sorted((each for each in found if each.trust), key=lambda each: -each.trust)[:SHORTLIST]

    def _trust(self, file: File) -> float:
        unharmed = (claim for claim in file.about("name_failed") if claim.value == file.confirmed("name"))
        if file.about("dead", "not_found") or any(unharmed):
            return 0
        real = 1 if file.grade == "confirmed" else UNCONFIRMED
        return real * self.freshness(file.turn) * self.enmity(file.confirmed("faction"))

    def freshness(self, turn: int) -> float:
        return STILL_TRUE ** (self.view.turn - 1 - turn)

    def names(self, suspect: Suspect) -> Iterator[tuple[str, float]]:
        """A suspect's names that have yet to be written, each with the chance that it kills."""
        for claim in suspect.file.about("name"):
            if not claim.refuted and claim.value not in self.dossier.written:
                yield claim.value, suspect.trust * (1 if claim.grade == "confirmed" else UNCONFIRMED)

    @cached_property
    def trails(self) -> list[tuple[str, float]]:
        """Victims, each with the number of living culprits that an inquest might still bring to light."""
        found = ((file.title, self._promise(file)) for file in self.dossier.files("crime"))
        return sorted(found, key=lambda each: -each[1])[:SHORTLIST]

    def _promise(self, file: File) -> float:
        crimes = [claim for claim in file.claims if claim.what != "culprit"]
        real = 1 if any(claim.grade == "confirmed" for claim in crimes) else UNCONFIRMED
        solved = sum(1 if claim.grade == "confirmed" else UNCONFIRMED for claim in file.about("culprit"))
        fresh = self.freshness(max((claim.turn for claim in crimes), default=0)) ** 2
        return float(real * fresh * 0.2**solved * 0.9 ** self.given["inquest", fold(file.title)])

    @cached_property
    def sponsors(self) -> list[tuple[str, str]]:
        """Rivals' sponsors that are not known to be gone, as faction and code."""
        claims = self.dossier.claims
        gone = {each.value for each in claims if each.what == "sponsor_removed"}
        gone |= {each.about for each in claims if each.what == "neutralised"}
        # A ruling may have given the faction a sponsor that it knew as a rival's.
        gone |= set(self.view.sponsors)
        return [
            (each.about, each.value) for each in claims if each.what == "sponsor" and each.value not in gone
        ]

    @cached_property
    def given(self) -> Counter[tuple[str, str]]:
        """How often each kind of order has been aimed at each code."""
        orders = (event["data"]["order"] for _turn, event in self._events("order"))
        return Counter((order["do"], fold(order.get("target", ""))) for order in orders)

    @cached_property
    def exposure(self) -> Counter[str]:
        """For each of its own people, how many ways a rival has had lately to learn his code."""
        recent = range(self.view.turn - 5, self.view.turn)
        exposure = Counter(code for turn in recent for code in _culprits(self.reports.get(turn, ())))
        for turn, event in self._events("defended"):
            exposure.update(dict.fromkeys(event["data"]["fought"], 3 * (turn in recent)))
        return exposure

    def _events(self, code: str) -> Iterator[tuple[int, Json]]:
        return (
            (turn, each) for turn, events in self.reports.items() for each in events if each["code"] == code
        )


def _culprits(report: Sequence[Json]) -> Iterator[str]:
    crimes = {each["order"] for each in report if _is_crime(each["code"], each["data"])}
    for event in report:
        if event["code"] == "order" and event["order"] in crimes:
            yield from event["data"]["order"]["by"]


def _is_crime(code: str, data: Json) -> bool:
    marks = {"robbery": "coins", "neutralising": "removed", "written": "died", "attacked": "enemy_losses"}
    return code in marks and bool(data[marks[code]])
