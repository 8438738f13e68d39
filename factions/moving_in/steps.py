"""The other tables' rows, as the steps of a starting position."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, cast

from factions.limits import MAX_CULPRITS, MAX_TURN
from factions.moving_in import words
from factions.moving_in.entrants import Entrant
from factions.moving_in.records import Record
from factions.rules.classes import ClassTable
from factions.rules.rulings.adding import AddCharacters, AddNotebook, AddSponsors, Coins
from factions.rules.rulings.evidence import VALUED, AddCrime, AddLead, GivenTopic
from factions.rules.rulings.fates import Capture, Kill
from factions.rules.rulings.position import HideNotebook, Step
from factions.rules.world import Offence
from gm.contract.matching import find, fold
from gm.files.reading import BadFile, _
from gm.wording.findings import Findings, Place

#: Each kind of step needs only those before it, so that a row may refer to any other.
_ORDER = (Coins, AddCharacters, AddSponsors, Kill, Capture, AddNotebook | HideNotebook, AddCrime, AddLead)


class Placed(NamedTuple):
    place: Place
    step: Step
    #: Its place among the steps of its kind, before that of its row.
    rank: int = 0
    #: For a lead, whether its row says that it is true.
    true: bool | None = None


class Steps:
    """Reads the records of every table but that of factions."""

    def __init__(self, entrants: Sequence[Entrant], classes: ClassTable, findings: Findings) -> None:
        self._entrants, self._classes, self._findings = entrants, classes, findings
        self._names = [each.name for each in entrants]
        self._holders: dict[str, str] = {}
        self._paying = Counter[str]()
        #: The codes in bad rows, folded. Other rows are not to blame for naming them.
        self.unread: set[str] = set()

    def read(self, records: Mapping[str, list[Record]]) -> list[Placed]:
        # Captives come first, since a character's row may only say that he is one.
        readers: dict[str, Callable[[Record], Iterator[Placed]]] = {
            "captives": self._captive,
            "people": self._person,
            "sponsors": self._sponsor,
            "notebooks": _notebook,
            "crimes": _crime,
            "leads": self._lead,
        }
        steps: list[Placed] = []
        for key, reader in readers.items():
            for record in records[key]:
                steps += self._whole(record, reader)
        steps += (each for entrant in self._entrants for each in self._holdings(entrant))
        return sorted(steps, key=_order_of)

    def _whole(self, record: Record, reader: Callable[[Record], Iterator[Placed]]) -> list[Placed]:
        with self._findings.reading(record.place):
            return list(reader(record))
        self.unread.add(fold(record.own("victim") or record.own("code")))
        return []

    def _holdings(self, entrant: Entrant) -> Iterator[Placed]:
        yield Placed(entrant.place, Coins(faction=entrant.name, coins=entrant.coins, total=True))
        if entrant.sponsors is not None:
            listed = self._paying[entrant.name]
            yield from [Placed(entrant.place, AddSponsors(faction=entrant.name))] * (
                entrant.sponsors - listed
            )
            with self._findings.reading(entrant.place):
                if listed > entrant.sponsors:
                    cause = _("row %(row)s: the table of sponsors has more for this faction: %(listed)s")
                    raise BadFile(cause, row=entrant.place.row, listed=listed)

    def _captive(self, record: Record) -> Iterator[Placed]:
        code, holder = record.required("code"), record.faction("holder", self._names)
        if fold(code) not in self._holders:
            self._holders[fold(code)] = holder
            yield Placed(record.place, Capture(code=code, holder=holder))
        elif self._holders[fold(code)] != holder:
            cause = _("row %(row)s: another row says that he is held by %(holder)s")
            raise record.row.fault(cause, holder=self._holders[fold(code)])

    def _person(self, record: Record) -> Iterator[Placed]:
        code, faction = record.required("code"), record.faction("faction", self._names)
        person = {
            "faction": faction,
            "code": code,
            "name": record.text("name"),
            "class": record.class_("class", self._classes),
        }
        yield Placed(record.place, AddCharacters.model_validate(person))
        state = record.choice("status", words.STATES, blank="free")
        if state == "dead":
            yield Placed(record.place, Kill(what="character", code=code))
        if record.cell("holder"):
            yield from self._captive(record)
        elif state == "captive" and fold(code) not in self._holders and fold(code) not in self.unread:
            raise record.row.fault(_("row %(row)s: he is captive, but no row says who holds him"))
        if record.choice("notebook", words.YES_NO, blank="no") == "yes":
            yield Placed(record.place, AddNotebook(to=code), rank=1)

    def _sponsor(self, record: Record) -> Iterator[Placed]:
        code, faction = record.required("code"), record.faction("faction", self._names)
        yield Placed(record.place, AddSponsors(faction=faction, code=code))
        if record.choice("status", words.SPONSOR_STATES, blank="paying") == "lost":
            yield Placed(record.place, Kill(what="sponsor", code=code))
        else:
            self._paying[faction] += 1

    def _lead(self, record: Record) -> Iterator[Placed]:
        faction, what = record.faction("faction", self._names), record.choice("what", words.TOPICS)
        about, value = self._claim(record, what)
        grades = {record.choice(column, its, blank="") for column, its in words.GRADE_COLUMNS.items()}
        if grades >= {"true", "false"} or grades >= {"confirmed", "unconfirmed"}:
            raise record.row.fault(_("row %(row)s: its cells contradict each other"))
        topic, confirmed = cast(GivenTopic, what), "confirmed" in grades
        lead = AddLead(faction=faction, what=topic, about=about, value=value, confirmed=confirmed)
        yield Placed(record.place, lead, true="true" in grades if grades & {"true", "false"} else None)

    def _claim(self, record: Record, what: str) -> tuple[str, str]:
        """Whom a lead is about and what it says, as the rules have them."""
        about = record.required("about")
        if what not in VALUED and record.cell("value"):
            raise record.fault(_("row %(row)s: %(terms)s must be empty for such a lead"), "value")
        if what == "sponsor" and (faction := find(about, self._names)):
            return faction, record.required("value")
        if what == "sponsor":
            return record.faction("value", self._names), about
        if what in ("faction", "neutralised"):
            return about, record.faction("value", self._names)
        if what == "class":
            return about, record.class_("value", self._classes)
        return about, record.required("value") if what in VALUED else ""


def _notebook(record: Record) -> Iterator[Placed]:
    number, hiders = record.text("number"), record.codes("hiders", MAX_CULPRITS)
    # Those with numbers come first, so that none is drawn for another.
    rank = 0 if number else 1
    if record.choice("hidden", words.HIDDEN, blank="yes" if hiders else "no") == "yes":
        hiders = (*record.codes("carrier", MAX_CULPRITS - len(hiders)), *hiders) or (
            record.required("hiders"),
        )
        yield Placed(record.place, HideNotebook(code=number, hiders=hiders), rank)
    else:
        yield Placed(record.place, AddNotebook(code=number, to=record.required("carrier")), rank)


def _crime(record: Record) -> Iterator[Placed]:
    offence, victim = record.choice("offence", words.OFFENCES), record.required("victim")
    culprits = record.codes("culprits", MAX_CULPRITS) or (record.required("culprits"),)
    notebook = offence == "notebook" or record.choice("notebook", words.YES_NO, blank="no") == "yes"
    kind = cast(Offence, "murder" if offence == "notebook" else offence)
    crime = AddCrime(offence=kind, victim=victim, culprits=culprits, notebook=notebook)
    # An inquest looks into the latest crime against a victim (9.3).
    yield Placed(record.place, crime, record.number("turn", MAX_TURN) if record.cell("turn") else 0)


def _order_of(placed: Placed) -> tuple[int, int, str]:
    step = placed.step
    # A GM tends to list the truth before the lie, and a player sees leads on one subject in their order.
    claim = fold(step.value) if isinstance(step, AddLead) else ""
    return next(at for at, kind in enumerate(_ORDER) if isinstance(step, kind)), placed.rank, claim
