"""The dossier as cases: from a victim to his suspects, and from each of them to a name or an attack."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from factions.advice.dossier import CRIMES, GRADES, Claim, Dossier, Drawer, File
from factions.advice.statements import Grade
from factions.advice.targets import Target, next_orders
from factions.rules.view import Member, View
from gm.contract.matching import find, fold

#: What a faction can order about its own captive, the most pressing first.
FOR_A_CAPTIVE = ("guard", "execute", "release", "hand_over")


class Stage(IntEnum):
    """How far a hunt has come. Those nearest to a blow are listed first."""

    HELD = 0
    NAMED = 1
    DOUBTFUL = 2
    NAMELESS = 3
    UNSOLVED = 4
    OVER = 5


@dataclass(frozen=True)
class Suspect:
    file: File
    #: Only if the reader is sure of it.
    faction: str
    own: bool
    held: bool
    dead: bool
    stage: Stage

    @property
    def grade(self) -> Grade:
        """How sure the reader is that he exists. One in his hands needs no lead."""
        return "confirmed" if self.own or self.held else self.file.grade

    @property
    def frame(self) -> str:
        return "dead" if self.dead else "captive" if self.held else ""


@dataclass(frozen=True)
class Case:
    file: File
    #: The victim, if he is of the reader's own faction.
    member: Member | None
    #: Each with the claim that ties him to the case, the most promising first.
    suspects: list[tuple[Claim, Suspect]]

    @property
    def crime(self) -> Claim | None:
        """The surest word on what happened, and of those the latest, which an inquest would go into (9.3)."""
        told = self.file.about(*CRIMES)
        return min(told, key=lambda claim: (GRADES.index(claim.grade), -claim.turn), default=None)

    @property
    def needs_rescue(self) -> bool:
        return bool(self.member and self.member.status == "captive")

    @property
    def stage(self) -> Stage:
        nearest = min((suspect.stage for _claim, suspect in self.suspects), default=Stage.OVER)
        if self.needs_rescue:
            return Stage.HELD
        # If every suspect has come to nothing and none was sure, the culprit is still to be found.
        return Stage.UNSOLVED if nearest == Stage.OVER and not self.file.confirmed("culprit") else nearest

    @property
    def frame(self) -> str:
        if self.file.beyond_hearsay("neutralised", "sponsor_lost"):
            return "sponsor dead"
        if self.member:
            return {"free": "victim", "captive": "victim captive", "dead": "victim dead"}[self.member.status]
        return "victim dead" if self.file.beyond_hearsay("murder", "member_died") else "victim"


class Casebook:
    def __init__(self, view: View, dossier: Dossier) -> None:
        self.view, self.dossier = view, dossier
        self.writes = view.kind != "police" and bool(view.notebooks)
        self._members = {fold(member.code): member for member in view.roster}
        self._held = {fold(captive.code): captive.faction for captive in view.captives}
        self._suspects: dict[str, Suspect] = {}

    def cases(self) -> list[Case]:
        """The open ones first, and in each stage the certain crimes and then the freshest."""
        found = map(self.case, self.dossier.files("crime"))
        return sorted(found, key=lambda case: (case.stage, case.file.grade != "confirmed"))

    def case(self, file: File) -> Case:
        tied = ((claim, self.suspect(claim.value)) for claim in file.about("culprit"))
        ranked = sorted(tied, key=lambda pair: (pair[1].stage, GRADES.index(pair[0].grade)))
        return Case(file, self._members.get(fold(file.title)), ranked)

    def loose(self) -> list[Suspect]:
        """The suspects and captives who are in no case."""
        codes = [each.code for each in self.view.captives]
        codes += (file.title for file in self.dossier.files("suspect"))
        suspects = {fold(code): self.suspect(code) for code in codes}.values()
        return sorted((s for s in suspects if not s.file.about("culprit")), key=lambda each: each.stage)

    def sponsors(self) -> list[tuple[str, Target]]:
        """Those who may still be paying a rival, each with that rival."""
        files = self.dossier.files("faction")
        return [(file.title, target) for file in files for target in next_orders(self.view, file)]

    def suspect(self, code: str) -> Suspect:
        if (key := fold(code)) not in self._suspects:
            file, member, held = self.dossier.suspect(code), self._members.get(key), key in self._held
            faction = self.view.name if member else self._held.get(key) or file.confirmed("faction") or ""
            dead = member.status == "dead" if member else not held and bool(file.beyond_hearsay("dead"))
            stage = Stage.OVER if member else Stage.HELD if held else _stage(file)
            self._suspects[key] = Suspect(file, faction, bool(member), held, dead, stage)
        return self._suspects[key]

    def orders(self, file: File) -> list[Target]:
        """All that can be done about a file's subject, the most useful first."""
        if file.drawer == "crime":
            rescue = [Target("attack", file.title)] if self.case(file).needs_rescue else []
            return [*rescue, *next_orders(self.view, file)]
        if file.drawer == "suspect":
            return list(self._against(self.suspect(file.title)))
        return list(next_orders(self.view, file))

    def orders_about(self, drawer: Drawer, code: str) -> list[Target]:
        """The same for somebody whom a report names, if his hunt is not over."""
        if drawer == "faction":
            return [target for _rival, target in self.sponsors() if find(code, [target.text])]
        over = drawer == "suspect" and self.suspect(code).stage == Stage.OVER
        return [] if over else self.orders(self.dossier.file(drawer, code))

    def _against(self, suspect: Suspect) -> Iterator[Target]:
        if suspect.held:
            yield from (Target(do, suspect.file.title) for do in FOR_A_CAPTIVE)
        elif self.writes and suspect.stage == Stage.NAMED and not any(b.carrier for b in self.view.notebooks):
            yield Target("retrieve", "")
        ranks = ["sure", "find_name", "write", "attack"] if self.writes else ["attack", "find_name", "sure"]

        def rank(target: Target) -> int:
            kind = "sure" if (target.do, target.grade) == ("write", "confirmed") else target.do
            return [*ranks, kind].index(kind)

        found = next_orders(self.view, suspect.file)
        yield from sorted((t for t in found if not (suspect.held and t.do == "find_faction")), key=rank)


def _stage(file: File) -> Stage:
    if file.beyond_hearsay("dead", "not_found"):
        return Stage.OVER
    written = [claim.value for claim in file.about("name_killed", "name_failed")]
    if name := file.confirmed("name"):
        # A true name that kills nobody is a dead man's.
        return Stage.OVER if find(name, written) else Stage.NAMED
    untried = any(not find(claim.value, written) for claim in file.about("name"))
    return Stage.DOUBTFUL if untried else Stage.NAMELESS
