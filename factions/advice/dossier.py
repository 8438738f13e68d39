"""The dossier: a faction's leads, its own encounters and its hearsay, merged into files."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from factions.advice.deductions import deduced
from factions.advice.statements import Grade, Statement
from factions.rules.view import View
from gm.contract.matching import fold, key_fold
from gm.contract.rules import Json

#: "note" holds the notes on subjects of which nothing is known, or nothing any longer.
Drawer = Literal["suspect", "crime", "faction", "note"]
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
#: What was done to a name or a sponsor goes into each file that has it, and proves nothing of its subject.
_FOLLOWS = {"name_killed": "name", "name_failed": "name", "sponsor_removed": "sponsor"}


@dataclass
class Claim:
    what: str
    about: str
    value: str
    heard: list[Statement] = field(default_factory=list)
    refuted: bool = False

    @property
    def grade(self) -> Grade:
        return "refuted" if self.refuted else min((each.grade for each in self.heard), key=GRADES.index)

    @property
    def turn(self) -> int:
        return max(each.turn for each in self.heard)


@dataclass
class File:
    drawer: Drawer
    title: str
    claims: list[Claim] = field(default_factory=list)
    note: str = ""

    @property
    def turn(self) -> int:
        return max((claim.turn for claim in self.claims), default=0)

    @property
    def grade(self) -> Grade:
        """How sure the faction is that its subject exists. A lie may be told of a code that nobody has."""
        claims = (claim for claim in self.claims if claim.what not in ("not_found", *_FOLLOWS))
        grades = (each.grade for claim in claims for each in claim.heard)
        return min(grades, key=GRADES.index, default="unconfirmed")

    def about(self, *topics: str) -> list[Claim]:
        return [claim for claim in self.claims if claim.what in topics]

    def beyond_hearsay(self, *topics: str) -> list[Claim]:
        """A rival's word that somebody is dead must not call the hunt off."""
        return [claim for claim in self.about(*topics) if claim.grade != "hearsay"]

    def confirmed(self, what: str) -> str | None:
        return next((claim.value for claim in self.about(what) if claim.grade == "confirmed"), None)


class Dossier:
    def __init__(self, statements: Iterable[Statement], notes: Mapping[str, str]) -> None:
        """`notes` are by title."""
        heard = sorted(statements, key=lambda each: each.turn)
        #: The names that the faction has written in a notebook, whether or not a file has them.
        self.written = [each.value for each in heard if each.what in ("name_killed", "name_failed")]
        #: The sponsors that are known to have been neutralised, whether or not a file has them.
        self.neutralised = [each.value for each in heard if each.what == "sponsor_removed"]
        self.neutralised += (
            each.about
            for each in heard
            if each.what in ("neutralised", "sponsor_lost") and each.grade == "confirmed"
        )
        placed = list(_placed(heard))
        suspects = {
            fold(title) for each in placed for drawer, title in _filed_under(each) if drawer == "suspect"
        }
        self.claims = _merge([*placed, *deduced(heard, suspects)])
        self._files: dict[tuple[Drawer, str], File] = {}
        texts = {fold(title): text for title, text in notes.items()}
        for claim in self.claims:
            for drawer, title in _filed_under(claim):
                if (key := (drawer, fold(title))) not in self._files:
                    self._files[key] = File(drawer, title, note=texts.get(fold(title), ""))
                self._files[key].claims.append(claim)
        filed = {title for _drawer, title in self._files}
        for title, text in notes.items():
            if title and fold(title) not in filed:
                self._files["note", fold(title)] = File("note", title, note=text)

    @property
    def has_files(self) -> bool:
        return bool(self._files)

    def files(self, drawer: Drawer) -> list[File]:
        """A drawer's files, the freshest first."""
        found = (file for file in self._files.values() if file.drawer == drawer)
        return sorted(found, key=lambda file: (-file.turn, key_fold(file.title)))

    def file(self, drawer: Drawer, title: str) -> File:
        """The file with this title, or an empty one if nothing is known."""
        return self._files.get((drawer, fold(title))) or File(drawer, title)

    def suspect(self, code: str) -> File:
        return self.file("suspect", code)

    def paid_by(self, sponsor: str) -> str | None:
        """The faction that the sponsor is confirmed to pay."""
        return next(
            (claim.about for claim in self.saying("sponsor", sponsor) if claim.grade == "confirmed"), None
        )

    def saying(self, what: str, value: str) -> list[Claim]:
        return [claim for claim in self.claims if claim.what == what and fold(claim.value) == fold(value)]


def from_view(view: View) -> Iterator[Statement]:
    for lead in view.leads:
        grade: Grade = "confirmed" if lead.confirmed else "unconfirmed"
        yield Statement(lead.turn, lead.source, lead.what, lead.about, lead.value, grade)


def from_reports(reports: Mapping[int, Sequence[Json]]) -> Iterator[Statement]:
    """What the faction saw for itself: its losses, who is out, and what came of its attacks and notebook."""
    for turn, events in reports.items():
        orders = {event["order"]: event["data"]["order"] for event in events if event["code"] == "order"}
        for event in events:
            if event["code"] not in ("order", "lead"):
                yield from _seen(turn, event["code"], event["data"], orders.get(event["order"], {}))


def _seen(turn: int, code: str, data: Json, order: Json) -> Iterator[Statement]:
    if code in ("member_died", "member_captured"):
        yield Statement(turn, "notice", code, data["code"])
    elif code in ("captive_died", "captive_gone"):
        yield Statement(turn, "notice", "dead", data["code"])
    elif code == "attacked" and data["fate"] in ("killed", "survived"):
        yield Statement(turn, "attack", "dead" if data["fate"] == "killed" else "met", data["target"])
    elif code == "nobody_there":
        yield Statement(turn, "attack", "not_found", order["target"])
    elif code == "neutralising" and data["removed"]:
        yield Statement(turn, "neutralise", "sponsor_removed", "", order["target"])
    elif code == "dropped_out":
        yield Statement(turn, "news", code, data["faction"])
    elif code == "written":
        yield Statement(turn, "write", "name_killed" if data["died"] else "name_failed", "", order["name"])


def _merge(statements: Iterable[Statement]) -> list[Claim]:
    claims: dict[tuple[str, str, str], Claim] = {}
    confirmed: dict[tuple[str, str, str], int] = {}
    settled: dict[tuple[str, str], int] = {}
    for each in statements:
        if (key := each.key) not in claims:
            claims[key] = Claim(each.what, each.about, each.value)
        claims[key].heard.append(each)
        if each.what in _SINGLE and each.grade == "confirmed":
            confirmed[key] = max(each.turn, confirmed.get(key, 0))
            settled[key[:2]] = max(each.turn, settled.get(key[:2], 0))
    # Of two that were confirmed the later holds: the GM has renamed or moved him in between.
    for key, claim in claims.items():
        claim.refuted = confirmed.get(key) != settled.get(key[:2])
    return list(claims.values())


def _placed(statements: Sequence[Statement]) -> Iterator[Statement]:
    owners: dict[tuple[str, str], dict[str, str]] = {}
    for each in statements:
        if each.what in ("name", "sponsor"):
            owners.setdefault((each.what, fold(each.value)), {})[fold(each.about)] = each.about
    for each in statements:
        if each.what in _FOLLOWS:
            found = owners.get((_FOLLOWS[each.what], fold(each.value)), {})
            yield from (each._replace(about=about) for about in found.values())
        elif each.what != "dropped_out":
            yield each


def _filed_under(claim: Claim | Statement) -> list[tuple[Drawer, str]]:
    if claim.what == "culprit":
        return [("crime", claim.about), ("suspect", claim.value)]
    if claim.what in CRIMES:
        return [("crime", claim.about)]
    if claim.what in ("sponsor", "no_more_sponsors", "sponsor_removed"):
        return [("faction", claim.about)]
    return [("suspect", claim.about)]
