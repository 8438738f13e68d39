"""The dossier: a faction's leads, its own encounters and its hearsay, merged into files."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from factions.rules.view import View
from gm.contract import Json
from gm.matching import fold, key_fold

Grade = Literal["confirmed", "unconfirmed", "refuted", "hearsay"]
Drawer = Literal["suspect", "crime", "faction"]
GRADES: tuple[Grade, ...] = get_args(Grade)

#: Topics whose `about` is a victim.
CRIMES = (
    "robbery",
    "murder",
    "notebook",
    "neutralised",
    "sponsor_lost",
    "member_died",
    "member_captured",
    "victim",
)
#: A character has one of each, so a confirmed one refutes the rest. A crime may have many culprits.
_SINGLE = ("name", "faction")


class Told(NamedTuple):
    """One time that the faction heard something."""

    turn: int
    source: str
    what: str
    about: str
    value: str = ""
    grade: Grade = "confirmed"


@dataclass
class Claim:
    what: str
    about: str
    value: str
    heard: list[Told] = field(default_factory=list)
    refuted: bool = False

    @property
    def grade(self) -> Grade:
        return "refuted" if self.refuted else min((told.grade for told in self.heard), key=GRADES.index)

    @property
    def turn(self) -> int:
        return max(told.turn for told in self.heard)


@dataclass
class File:
    drawer: Drawer
    title: str
    claims: list[Claim] = field(default_factory=list)
    note: str = ""

    @property
    def turn(self) -> int:
        return max(claim.turn for claim in self.claims)

    @property
    def grade(self) -> Grade:
        """How sure the faction is that its subject exists. A lie may be told of a code that nobody has."""
        claims = (claim for claim in self.claims if claim.what not in ("not_found", "name_failed"))
        grades = (told.grade for claim in claims for told in claim.heard)
        return min(grades, key=GRADES.index, default="unconfirmed")

    def about(self, *topics: str) -> list[Claim]:
        return [claim for claim in self.claims if claim.what in topics]

    def confirmed(self, what: str) -> str | None:
        return next((claim.value for claim in self.about(what) if claim.grade == "confirmed"), None)


class Dossier:
    def __init__(self, told: Iterable[Told], notes: Mapping[str, str]) -> None:
        """`notes` are by folded title."""
        heard = sorted(told, key=lambda each: each.turn)
        #: The names that the faction has written in a notebook, whether or not a file has them.
        self.written = [each.value for each in heard if each.what in ("name_killed", "name_failed")]
        self.claims = _merge([*_placed(heard), *_deaths(heard)])
        self._files: dict[tuple[Drawer, str], File] = {}
        for claim in self.claims:
            for drawer, title in _filed_under(claim):
                if (key := (drawer, fold(title))) not in self._files:
                    self._files[key] = File(drawer, title, note=notes.get(fold(title), ""))
                self._files[key].claims.append(claim)

    def files(self, drawer: Drawer) -> list[File]:
        """The freshest first."""
        found = (file for file in self._files.values() if file.drawer == drawer)
        return sorted(found, key=lambda file: (-file.turn, key_fold(file.title)))

    def file(self, drawer: Drawer, title: str) -> File:
        """An empty one, if nothing is known."""
        return self._files.get((drawer, fold(title))) or File(drawer, title)

    def suspect(self, code: str) -> File:
        return self.file("suspect", code)

    def saying(self, what: str, value: str) -> list[Claim]:
        return [claim for claim in self.claims if claim.what == what and fold(claim.value) == fold(value)]


def from_view(view: View) -> Iterator[Told]:
    for lead in view.leads:
        grade: Grade = "confirmed" if lead.confirmed else "unconfirmed"
        yield Told(lead.turn, lead.source, lead.what, lead.about, lead.value, grade)


def from_reports(reports: Mapping[int, Sequence[Json]]) -> Iterator[Told]:
    """What the faction saw for itself: its own losses, and what came of its attacks and its notebook."""
    for turn, events in reports.items():
        orders = {event["order"]: event["data"]["order"] for event in events if event["code"] == "order"}
        for event in events:
            if event["code"] not in ("order", "lead"):
                yield from _seen(turn, event["code"], event["data"], orders.get(event["order"], {}))


def _seen(turn: int, code: str, data: Json, order: Json) -> Iterator[Told]:
    if code in ("member_died", "member_captured"):
        yield Told(turn, "notice", code, data["code"])
    elif code in ("captive_died", "captive_gone"):
        yield Told(turn, "notice", "dead", data["code"])
    elif code == "attacked" and data["fate"] in ("killed", "survived"):
        yield Told(turn, "attack", "dead" if data["fate"] == "killed" else "met", data["target"])
    elif code == "nobody_there":
        yield Told(turn, "attack", "not_found", order["target"])
    elif code == "neutralising" and data["removed"]:
        yield Told(turn, "neutralise", "sponsor_removed", "", order["target"])
    elif code == "written":
        yield Told(turn, "write", "name_killed" if data["died"] else "name_failed", "", order["name"])


#: What was done to a name or a sponsor goes into each file that has it.
_FOLLOWS = {"name_killed": "name", "name_failed": "name", "sponsor_removed": "sponsor"}


def _merge(told: Iterable[Told]) -> list[Claim]:
    claims: dict[tuple[str, str, str], Claim] = {}
    for each in told:
        key = (each.what, fold(each.about), fold(each.value))
        if key not in claims:
            claims[key] = Claim(each.what, each.about, each.value)
        claims[key].heard.append(each)
    settled = {
        key[:2] for key, claim in claims.items() if claim.what in _SINGLE and claim.grade == "confirmed"
    }
    for key, claim in claims.items():
        claim.refuted = key[:2] in settled and claim.grade != "confirmed"
    return list(claims.values())


def _placed(told: Sequence[Told]) -> Iterator[Told]:
    owners: dict[tuple[str, str], dict[str, str]] = {}
    for each in told:
        if each.what in ("name", "sponsor"):
            owners.setdefault((each.what, fold(each.value)), {})[fold(each.about)] = each.about
    for each in told:
        if each.what in _FOLLOWS:
            found = owners.get((_FOLLOWS[each.what], fold(each.value)), {})
            yield from (each._replace(about=about) for about in found.values())
        else:
            yield each


def _deaths(told: Sequence[Told]) -> Iterator[Told]:
    """The suspects who must be dead, though the faction did not see them fall."""
    suspects = {fold(title) for each in told for drawer, title in _filed_under(each) if drawer == "suspect"}
    # A false name is one that nobody has (9.4), so a name that killed was true. Hearsay may be another's.
    owners = {
        fold(each.value): each.about for each in told if each.what == "name" and each.grade != "hearsay"
    }
    for each in told:
        if each.what == "murder" and fold(each.about) in suspects:
            yield each._replace(what="dead")
        elif each.what == "name_killed" and fold(each.value) in owners:
            yield each._replace(what="dead", about=owners[fold(each.value)], value="")


def _filed_under(claim: Claim | Told) -> list[tuple[Drawer, str]]:
    if claim.what == "culprit":
        return [("crime", claim.about), ("suspect", claim.value)]
    if claim.what in CRIMES:
        return [("crime", claim.about)]
    if claim.what in ("sponsor", "no_more_sponsors", "sponsor_removed"):
        return [("faction", claim.about)]
    return [("suspect", claim.about)]
